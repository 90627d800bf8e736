// Line drawings on a square of 24, for the buttons and for the plan.

import ITEM_KINDS from "items:table";

/** @type {Record<string, string>} */
export const ICONS = {
  select: "M6 3v16l4.5-4 3 6 2.5-1.2-3-5.8h6z",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  wall: "M3 5h18v14H3zM3 9.7h18M3 14.3h18M12 5v4.7M8 9.7v4.6M16 9.7v4.6M12 14.3V19",
  floor: "M7 7h15l-5 10H2zM4.5 12h15M14.5 7l-5 10",
  ramp: "M3 19h18V6z",
  stairs: "M3 20v-5h6v-5h6V5h6v15z",
  box: "M4 8l8-4 8 4v9l-8 4-8-4zM4 8l8 4 8-4M12 12v9",
  opening: "M3 20V4h18v16h-5V10H8v10z",
  door: "M6 21V3h12v18M3 21h18M14.5 12h.01",
  lift: "M5 3h14v18H5zM9 10l3-3 3 3M9 14l3 3 3-3",
  platform: "M4 17h16v3H4zM4 9h16M7 6 4 9l3 3M17 6l3 3-3 3",
  lava: "M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2.5-5 .5 2 1.5 2 2 2 0-3 0-6 1.5-9z",
  spring: "M5 21h14M7 21l10-3-10-3 10-3M12 9V2M9 5l3-3 3 3",
  rise: "M12 4v16M8 8l4-4 4 4M8 16l4 4 4-4",
  start: "M12 3l7 17-7-4-7 4z",
  erase: "M9 20l-5.5-5.5L14 4l7 7-9 9zM8.5 9.5l7 7M12 20h8",
  levels: "M3 19V5h7l2 3h9v11z",
  undo: "M8 5 4 9l4 4M4 9h11a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H9a5 5 0 0 0 0 10h4",
  check: "M12 3a9 9 0 1 0 .01 0M8 12.5l3 3 5-6.5",
  save: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M4 20h16",
  share:
    "M17 3.5a2.5 2.5 0 1 0 .01 0M17 15.5a2.5 2.5 0 1 0 .01 0M6 9.5a2.5 2.5 0 1 0 .01 0M8.3 10.8l6.4-3.6M8.3 13.2l6.4 3.6",
  lesson: "M2 9l10-5 10 5-10 5zM6 11v5c3 3 9 3 12 0v-5M22 9v6",
  play: "M7 4v16l13-8z",
  turn: "M4 4v5h5M4.5 9A8 8 0 1 1 5 16",
  larger: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  smaller: "M20 10h-6V4M14 10l6-6M4 14h6v6M10 14l-6 6",
  duplicate: "M9 9h11v11H9zM5 15H4V4h11v1M14.5 12v5M12 14.5h5",
  copy: "M9 8h11v13H9zM6 17H4V3h11v2M12 13h5M12 17h5",
  paste: "M7 2h6v4H7zM7 4H3v15h5M13 4h4v3M11 10h10v12H11z",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  picture: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 4M16 9h.01",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  raise: "M5 17h14v4H5zM12 13V3M8 7l4-4 4 4",
  lower: "M5 3h14v4H5zM12 11v10M8 17l4 4 4-4",
  home: "M3 12l9-8 9 8M6 10v10h4v-6h4v6h4V10",
  back: "M20 12H4M10 6l-6 6 6 6",
  theme: "M3 18h18M7 18a5 5 0 0 1 10 0M12 6v3M4.5 10l2 2M19.5 10l-2 2",
  close: "M6 6l12 12M18 6 6 18",
  ...Object.fromEntries(ITEM_KINDS.map((kind) => [kind.field, kind.tool_icon])),
};

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[name]);
  return svg;
}
