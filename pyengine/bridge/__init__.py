"""The bridge between the engine and a web page. It is the only package that talks to JavaScript.

The modules at the top serve every page:

    calls.py       JavaScript calls Python, and gets an answer or a problem
    input.py       keys, mouse and touch become Controls
    frame.py       the time between two frames becomes whole ticks
    diff.py        only what changed since the last frame goes back
    storage.py     records that outlast the page
    gradebook.py   the score and the status that an LMS gets
    browser.py     Python fetches files and packs
    sandbox/       an author's game runs apart from the page

player/, editor/, lesson/, studio/ and share.py each hold what one page or dialog does with them.
"""
