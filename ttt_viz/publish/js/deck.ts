/** Start a deck: fit its slides, start reveal.js, and join the players to the clicker. */

import { html } from "../../view/player/js/dom";
import { Clicker } from "./clicker";
import { all, fit, split } from "./fit";
import { Frame } from "./frames";
import { bindings, buttons, keys } from "./keys";
import { sharePlaces } from "./places";
import { servePrinter } from "./print";
import type { Reveal } from "./reveal";
import { IS_CURRENT_PREVIEW, IS_PREVIEW, serveSpeaker, takeSpeakersKeys } from "./speaker";

const MOST_COLUMNS = 104; // Up to here, deck.css shrinks a listing a little to save its lines from wrapping.

const OPTIONS = {
  disableLayout: true, // Slides are as large as the window, so that a player fills any screen, and is never scaled.
  display: "flex",
  center: false,
  controls: false,
  hash: true,
  navigationMode: "linear",
  postMessage: !IS_CURRENT_PREVIEW, // The notes plugin's orders come late, and would undo the presses made since.
  scrollActivationWidth: null,
  slideNumber: "c/t",
  transition: "none",
  backgroundTransition: "none",
};

export async function start(reveal: Reveal, plugins: unknown[]) {
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  for (const picture of all(document.body, ".content > .picture")) measure(picture);
  for (const listing of all(document.body, ".content pre")) {
    const columns = Math.max(0, ...[...listing.children].map((line) => line.textContent?.length ?? 0));
    if (columns <= MOST_COLUMNS) listing.style.setProperty("--columns", String(columns));
  }
  for (const section of all(document.body, ".slides > section > section")) split(section);
  for (const section of all(document.body, ".slides > section > section")) markFragments(section);

  const frames = [...document.querySelectorAll("iframe")].map((element) => new Frame(element));
  const framesOn = (slide: Element | undefined) =>
    frames.filter(({ element }) => slide?.contains(element) && !element.closest(".notes"));
  const latest = () =>
    framesOn(reveal.getCurrentSlide()).filter(({ element }) => fragmentOf(element) === (reveal.getIndices().f ?? -1));
  const hint = html("p", { class: "hint" });
  const showHint = () => hint.replaceChildren(clicker.hint());
  const clicker: Clicker = new Clicker(reveal, latest, showHint);
  const press = keys(reveal, clicker);

  const arrive = () => {
    const [slides, slide] = [reveal.getSlides(), reveal.getCurrentSlide()];
    for (const marker of all(slide, ".opens")) {
      marker.closest("details")?.toggleAttribute("open", marker.classList.contains("visible"));
    }
    for (const near of [slide, slides[slides.indexOf(slide) + 1]]) for (const frame of framesOn(near)) frame.start();
    // A player left in full screen would hide the slide, and one left with the focus would take the keys.
    if (document.fullscreenElement instanceof HTMLIFrameElement) document.exitFullscreen();
    takeFocus();
    clicker.forgetSkip();
    showHint();
  };
  const refit = () => {
    for (const content of all(document.body, reveal.isOverview() ? ".content" : "section.present > .content")) {
      fit(content);
    }
  };

  addEventListener("message", ({ source, data }) => {
    const frame = frames.find(({ element }) => element.contentWindow === source);
    if (frame && data?.ttt === "state") frame.hear(data);
    if (frame && data?.ttt === "key") press(data.key, data.repeat);
    if (frame) showHint();
  });
  // An iframe that is not ours would swallow the clicker's keys, so take the focus back. The mouse still works.
  addEventListener("blur", () =>
    setTimeout(
      () => frames.some(({ element, joined }) => !joined && element === document.activeElement) && takeFocus(),
    ),
  );
  addEventListener("resize", refit);
  addEventListener("click", (event) => followLink(event, reveal));

  if (!IS_PREVIEW) serveSpeaker();
  await reveal.initialize({ ...OPTIONS, plugins, keyboard: bindings(press) });
  if (IS_CURRENT_PREVIEW) {
    reveal.configure({ postMessageEvents: false }); // The notes plugin has heard that it is ready, and needs no more.
    takeSpeakersKeys();
  }
  document.querySelector(".reveal")?.append(hint, buttons(press));
  reveal.registerKeyboardShortcut("PAGE DOWN , → , SPACE", "Next step, answer or slide. Hold to skip a search");
  reveal.registerKeyboardShortcut("PAGE UP , ←", "Back. Hold to rewind a search");
  reveal.registerKeyboardShortcut("↓ , ↑", "Next or previous slide, past any steps");
  for (const type of ["slidechanged", "overviewshown", "overviewhidden"]) reveal.on(type, refit);
  for (const type of ["slidechanged", "fragmentshown", "fragmenthidden"]) reveal.on(type, arrive);
  refit();
  arrive();
  sharePlaces(reveal, frames);
  servePrinter(reveal);
  document.body.classList.add("ready");
}

/** A picture may grow to half as large again as it is in the notebook, and a drawing to more. */
function measure(picture: HTMLElement) {
  const heights = [...picture.querySelectorAll("img")].map((image) => {
    const width = Number(image.getAttribute("width")) || image.naturalWidth || 600;
    const ratio = (image.naturalHeight || 400) / (image.naturalWidth || 600);
    return { width, natural: width * ratio, most: width * ratio * (image.src.includes("svg+xml") ? 2.5 : 1.5), ratio };
  });
  const largest = (name: "natural" | "most" | "ratio") => Math.max(...heights.map((sizes) => sizes[name]));
  picture.style.setProperty("--width", String(heights.reduce((sum, { width }) => sum + width, 0)));
  picture.style.setProperty("--natural", String(largest("natural")));
  picture.style.setProperty("--most", String(largest("most")));
  picture.style.setProperty("--ratio", String(largest("ratio") / heights.length));
}

/** Number what each press shows: the parts of a slide after its first, and each folded answer. */
function markFragments(section: HTMLElement) {
  const blocks = all(section, ".content > [data-part]");
  blocks.sort((a, b) => Number(a.dataset.part) - Number(b.dataset.part)); // A fragment may be in both columns.
  let [part, shownAt, latest] = [blocks[0]?.dataset.part, -1, -1];
  for (const block of blocks) {
    if (block.dataset.part !== part) [part, shownAt] = [block.dataset.part, ++latest];
    if (shownAt >= 0) block.classList.add("fragment");
    if (shownAt >= 0) block.dataset.fragmentIndex = String(shownAt);
    for (const answer of [block, ...all(block, "details")].filter((element) => element.matches("details.folded"))) {
      answer.append(html("span", { class: "fragment opens", "data-fragment-index": ++latest }));
    }
  }
}

/** The number of the fragment that brings an element into view, or −1. */
function fragmentOf(element: Element) {
  const fragment = element.closest("details")?.querySelector(":scope > .opens") ?? element.closest(".fragment");
  return Number(fragment?.getAttribute("data-fragment-index") ?? -1);
}

function takeFocus() {
  if (!(document.activeElement instanceof HTMLIFrameElement)) return;
  document.activeElement.blur();
  window.focus();
}

/** A link to a heading goes to its slide. */
function followLink(event: MouseEvent, reveal: Reveal) {
  const link = event.target instanceof Element ? event.target.closest(".content a[href^='#']") : null;
  const target = link && document.getElementById(decodeURIComponent(link.getAttribute("href")?.slice(1) ?? ""));
  const slide = target?.closest("section");
  if (!slide) return;
  event.preventDefault();
  reveal.slide(reveal.getIndices(slide).h, reveal.getIndices(slide).v);
}
