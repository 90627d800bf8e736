// Moving through the courses: the row of lessons in the bar, the whole path, and what comes next.
// pyengine/bridge/lesson/path.py knows the order.
/** @import { Query } from "../runtime/types.js" */

import { closeDialog, showDialog } from "../ui/dialog.js";
import { byId, flags, make } from "../ui/dom.js";
import { keepLanguage, languageLinks } from "../ui/language.js";
import { say } from "../ui/words.js";
import { ask } from "./python.js";
import { showProblem } from "./verdict.js";

/**
 * @typedef {{id: string, title: string, passed: boolean, query: Query, extras?: Lesson[]}} Lesson
 * @typedef {{id: string, title: string, lessons: Lesson[]}} Course
 */

/** @type {(query: Query) => unknown} */
let openLesson;

/** @param {typeof openLesson} open */
export function startCourse(open) {
  openLesson = open;
  byId("show-courses").onclick = showPath;
}

/**
 * The open course and lesson. For an extra, `place` is that of the lesson that it follows.
 * @returns {{course: Course, lesson: Lesson & {isExtra: boolean}, place: number, alone: boolean}}
 */
export const outline = () => ask("path.outline");

/** @returns {Course[]} */
const listedCourses = () => ask("path.courses");

export const listedLessons = () =>
  listedCourses()
    .flatMap(({ lessons }) => lessons)
    .flatMap((lesson) => [lesson, ...(lesson.extras ?? [])]);

export function showCourse() {
  const { course, lesson, place } = outline();
  const several = course.lessons.length > 1;
  byId("course-title").textContent = course.title;
  byId("show-courses").dataset.place = several ? `${place + 1}/${course.lessons.length}` : "";
  byId("optional").hidden = !lesson.isExtra;
  const dots = course.lessons.map((each, n) => lessonButton(each, n, n === place));
  const row = byId("path");
  row.replaceChildren(...(several ? dots : []));
  row.scrollLeft += dots[place].offsetLeft - row.scrollLeft - row.clientWidth / 2;
}

/** What to offer after a pass: the next lesson or course, and the extras of this lesson. */
export function nextLessonOffer() {
  /** @type {{next?: Lesson, course?: {title: string}, extras: Lesson[], finished: boolean}} */
  const { next, course, extras, finished } = ask("path.after_pass");
  const offer = [];
  if (finished) offer.push(make("strong", {}, say("lesson.course-done")));
  if (next) {
    const label = course ? say("lesson.next-course", { title: course.title }) : say("lesson.next");
    offer.push(make("button", { id: "next", onclick: () => goToLesson(next) }, label));
  }
  if (extras.length) {
    const buttons = extras.map((extra) => extraButton(extra, false));
    offer.push(make("p", { className: "extras" }, say("lesson.extras"), ...buttons));
  }
  return offer;
}

/** @param {Lesson} lesson */
async function goToLesson({ query }) {
  closeDialog();
  try {
    await openLesson(query);
    byId("reading").focus({ preventScroll: true });
  } catch (error) {
    showProblem(error);
  }
}

/** @param {Lesson} lesson @param {string} name @param {boolean} isCurrent @param {(Node | string)[]} content */
function goButton(lesson, name, isCurrent, ...content) {
  const properties = {
    className: lesson.passed ? "passed" : "",
    ariaLabel: lesson.passed ? say("lesson.item-passed", { name }) : name,
    ariaCurrent: isCurrent ? "step" : null,
    onclick: () => goToLesson(lesson),
  };
  return make("button", properties, ...content);
}

/** @param {Lesson} lesson @param {number} index @param {boolean} isCurrent */
function lessonButton(lesson, index, isCurrent) {
  const { title } = lesson;
  const name = say("lesson.item", { number: index + 1, title });
  const content = [make("b", {}, String(index + 1)), " ", make("bdi", {}, title)];
  return Object.assign(goButton(lesson, name, isCurrent, ...content), { title });
}

/** @param {Lesson} extra @param {boolean} isCurrent */
const extraButton = (extra, isCurrent) =>
  goButton(extra, extra.title, isCurrent, make("bdi", {}, extra.title));

/** Every course as a card, and under the cards the lessons of the chosen one. */
export function showPath() {
  const courses = listedCourses();
  const open = outline();
  const list = make("ol", { className: "lessons" });
  const cards = courses.map((course, n) => courseCard(course, n, () => choose(n)));

  /** @param {number} chosen */
  function choose(chosen) {
    for (const [n, card] of cards.entries()) card.ariaPressed = String(n === chosen);
    const { id, lessons } = courses[chosen];
    const openId = id === open.course.id ? open.lesson.id : "";
    list.replaceChildren(...lessons.map((lesson, n) => lessonRow(lesson, n, openId)));
  }
  choose(courses.findIndex(({ id }) => id === open.course.id));

  const next = (open.lesson.passed && ask("path.after_pass").next) || open.lesson;
  const hasBegun = listedLessons().some(({ passed }) => passed);
  const carryOn = make(
    "button",
    { className: "carry-on", onclick: () => goToLesson(next) },
    say(hasBegun ? "lesson.go-on" : "lesson.begin", { title: next.title }),
  );
  carryOn.dataset.focus = "";
  const path = make("div", { className: "cards" }, ...cards);
  showDialog("courses", say("lesson.lessons"), path, carryOn, list, ...linksOut());
}

/** @param {Course} course @param {number} index @param {() => void} onclick */
function courseCard({ title, lessons }, index, onclick) {
  const [passed, total] = [lessons.filter((each) => each.passed).length, lessons.length];
  const card = make(
    "button",
    { className: passed === total ? "passed" : "", onclick },
    make("b", {}, String(index + 1)),
    make("bdi", {}, title),
    make("small", {}, say("lesson.progress", { passed, total })),
  );
  card.style.setProperty("--passed", `${(100 * passed) / total}%`);
  return card;
}

/** @param {Lesson} lesson @param {number} index @param {string} openId */
function lessonRow(lesson, index, openId) {
  const row = make("li", {}, lessonButton(lesson, index, lesson.id === openId));
  const extras = lesson.extras ?? [];
  if (!extras.length) return row;
  const [passed, total] = [extras.filter((each) => each.passed).length, extras.length];
  const summary = make("summary", {}, say("lesson.extras-passed", { passed, total }));
  const buttons = extras.map((extra) => extraButton(extra, extra.id === openId));
  const open = [lesson, ...extras].some(({ id }) => id === openId);
  row.append(make("details", { open }, summary, make("p", { className: "extras" }, ...buttons)));
  return row;
}

function linksOut() {
  if (flags.export === "scorm") return []; // an LMS treats a reload as the end of the activity
  const links = languageLinks();
  if (!flags.query && parent === window) {
    links.push(make("a", { href: keepLanguage("index.html") }, say("menu.home")));
  }
  return [make("p", { className: "links" }, ...links)];
}
