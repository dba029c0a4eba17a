/**
 * Print a deck: one page for each slide, with everything on it shown.
 *
 * What is printed is a copy of the slides, the *printout*, which exists only while the browser prints. So the deck keeps
 * its place. A frame has no time to start, and gives way to the picture under it: a search's end, or a blank exercise.
 */

import { html } from "../../view/player/js/dom";
import { all, fit } from "./fit";
import type { Reveal } from "./reveal";

export function servePrinter(reveal: Reveal) {
  const pages = html("div", { class: "slides" });
  const printout = html("div", { class: "reveal printout" }, pages);
  addEventListener("beforeprint", () => {
    pages.replaceChildren(...reveal.getSlides().map(pageOf));
    document.body.prepend(printout); // It comes first, so that a link to a heading finds the copy.
    for (const content of all(pages, ".content")) fit(content);
  });
  addEventListener("afterprint", () => printout.remove());
}

/** A copy of the slide at this `index`, with its number, and without what is only for a lecture. */
function pageOf(slide: HTMLElement, index: number, slides: HTMLElement[]) {
  const page = html("section", { class: "measuring" });
  page.style.setProperty("--share", slide.style.getPropertyValue("--share"));
  page.append(...all(slide, ":scope > .content").map((content) => content.cloneNode(true)));
  for (const unwanted of all(page, ".notes, .remedy, iframe")) unwanted.remove();
  for (const answer of all(page, "details")) answer.toggleAttribute("open", true);
  page.append(html("p", { class: "slide-number" }, `${index + 1} / ${slides.length}`));
  return page;
}
