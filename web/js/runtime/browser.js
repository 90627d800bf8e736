// Which browser engine this is, for the few faults and habits that no test of a feature can find.
// It uses no DOM, so it also runs in a worker.

const { userAgent } = navigator;

export const isChromium = userAgent.includes("Chrome/");
export const isFirefox = userAgent.includes("Firefox/");

/** Safari, and every browser on an iPhone or an iPad. Chromium also says "AppleWebKit". */
export const isWebKit = userAgent.includes("AppleWebKit/") && !isChromium;
export const isLinuxWebKit = isWebKit && userAgent.includes("Linux");
