// Moving through a course: the row of lessons in the bar, the list of them all, and "Next lesson".
/** @import { Query } from "../runtime/types.js" */

import { closeDialog, showDialog } from "../ui/dialog.js";
import { byId, flags, make } from "../ui/dom.js";
import { keepLanguage, languageLinks } from "../ui/language.js";
import { say } from "../ui/words.js";
import { ask } from "./python.js";
import { showProblem } from "./verdict.js";

/**
 * @typedef {{id: string, title: string, passed: boolean, query: Query}} Lesson
 * @typedef {{id: string, title: string, lessons: Lesson[]}} Course
 */

/** @type {(query: Query) => unknown} */
let openLesson;

/** @param {typeof openLesson} open */
export function startCourse(open) {
  openLesson = open;
  byId("show-courses").onclick = showCourses;
}

export function outline() {
  /** @type {{courses: Course[], course: number, lesson: number}} */
  const { courses, ...at } = ask("outline");
  const course = courses[at.course];
  return { courses, course, lesson: course.lessons[at.lesson] };
}

export function showCourse() {
  const { course, lesson } = outline();
  const several = course.lessons.length > 1;
  const place = `${course.lessons.indexOf(lesson) + 1}/${course.lessons.length}`;
  byId("course-title").textContent = course.title;
  byId("show-courses").dataset.place = several ? place : "";
  const dots = course.lessons.map((each, n) => lessonButton(each, n, lesson));
  byId("path").replaceChildren(...(several ? dots : []));
}

/** What to offer after a pass: the next lesson, or one that was skipped, or the next course. */
export function nextLessonOffer() {
  const { courses, course, lesson } = outline();
  const { lessons } = course;
  const next =
    lessons[lessons.indexOf(lesson) + 1] ??
    lessons.find(({ passed }) => !passed) ??
    courses[courses.indexOf(course) + 1]?.lessons[0];
  const finished = lessons.length > 1 && lessons.every(({ passed }) => passed);
  const congratulation = finished ? [make("strong", {}, say("lesson.course-done"))] : [];
  if (!next) return congratulation;
  const label = say(lessons.includes(next) ? "lesson.next" : "lesson.next-course");
  return [
    ...congratulation,
    make("button", { id: "next", onclick: () => goToLesson(next) }, label),
  ];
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

/** @param {Lesson} lesson @param {number} index @param {Lesson} current */
function lessonButton(lesson, index, current) {
  const { title, passed } = lesson;
  const ariaLabel = say(passed ? "lesson.item-passed" : "lesson.item", {
    number: index + 1,
    title,
  });
  return make(
    "button",
    {
      className: passed ? "passed" : "",
      title,
      ariaLabel,
      ariaCurrent: lesson === current ? "step" : null,
      onclick: () => goToLesson(lesson),
    },
    make("b", {}, String(index + 1)),
    " ",
    make("bdi", {}, title),
  );
}

function showCourses() {
  const { courses, lesson } = outline();
  const lists = courses.map(({ title, lessons }) => {
    const passed = lessons.filter((each) => each.passed).length;
    const count = make("small", {}, say("lesson.progress", { passed, total: lessons.length }));
    const buttons = lessons.map((each, n) => lessonButton(each, n, lesson));
    return make("section", {}, make("h3", {}, make("bdi", {}, title), count), ...buttons);
  });
  const links = languageLinks();
  if (!flags.query && parent === window) {
    links.push(make("a", { href: keepLanguage("index.html") }, say("menu.home")));
  }
  // An LMS treats a reload as the end of the activity.
  const footer = flags.export === "scorm" ? [] : [make("p", { className: "links" }, ...links)];
  showDialog("courses", say("lesson.lessons"), ...lists, ...footer);
}
