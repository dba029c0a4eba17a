/**
 * Save the picture on show as a file.
 *
 * The page's stylesheet does not travel with a file, so each shape is copied with its look written out. The copy uses
 * only the part of SVG that office programs read too.
 */

import { button } from "../../view/player/js/controls";
import { emOf, html, set, svg } from "../../view/player/js/dom";

const GEOMETRY = ["transform", "d", "x", "y", "width", "height", "rx", "cx", "cy", "r"];
const FILL = ["fill", "fill-opacity"];
const STROKE = ["stroke", "stroke-opacity", "stroke-linecap", "stroke-linejoin"];
const FONT = ["font-size", "font-weight", "font-style"];
const UNPAINTED = ["none", "rgba(0, 0, 0, 0)"];
const BASELINE = 0.36; // From the middle of a line of text down to its baseline, as in draw/svg.py.
const MARGIN = 14;
const PNG = { width: 2560, height: 1440, leastScale: 2, longestSide: 16_000, mostPixels: 16e6 }; // A phone's limits.
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** @param picture Gives the element that holds the picture: a player's stage, or any box with an `svg.picture`. */
export function saveButtons(picture: () => Element | null): HTMLElement[] {
  return Object.entries({ PNG: asPng, SVG: asSvg }).map(([format, convert]) => {
    const save = async () => {
      const holder = picture();
      const shown = holder?.querySelector(":is(.view, .growth) svg.picture") ?? holder?.querySelector("svg.picture");
      if (!(shown instanceof SVGSVGElement)) return;
      const file = await convert(standalone(shown));
      html("a", { href: URL.createObjectURL(file), download: `tree.${format.toLowerCase()}` }).click();
    };
    return set(button(format, save), { "aria-label": `Save as ${format}`, title: `Save as ${format}` });
  });
}

/** A copy of the whole picture that needs no stylesheet, cropped to its content, on its paper. */
function standalone(picture: SVGSVGElement) {
  const { fontFamily, backgroundColor } = getComputedStyle(picture.closest(".ttt") ?? picture);
  const copy = svg("svg", { "font-family": fontFamily }, ...copyChildren(picture), ...wordsAround(picture));
  copy.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  document.body.append(copy); // Only what is in a page can be measured.
  const content = copy.getBBox();
  copy.remove();
  const [x, y] = [content.x, content.y].map((start) => Math.floor(start - MARGIN));
  const [width, height] = [content.width, content.height].map((length) => Math.ceil(length + 2 * MARGIN));
  copy.prepend(svg("rect", { x, y, width, height, fill: backgroundColor }));
  return set(copy, { width, height, viewBox: `${x} ${y} ${width} ${height}` });
}

function copyChildren(parent: Element): (SVGElement | string)[] {
  return [...parent.childNodes].flatMap<SVGElement | string>((child) => {
    if (child instanceof Text) return child.data;
    return child instanceof SVGGraphicsElement ? copyShape(child) : [];
  });
}

/** What stands for a shape, a text or a group in the file. That is nothing if it is unseen, or only passing through. */
function copyShape(shape: SVGGraphicsElement): SVGElement[] {
  const style = getComputedStyle(shape);
  if (style.display === "none" || style.visibility === "hidden" || shape.getAnimations().length) return [];
  const copy = svg(shape.localName as keyof SVGElementTagNameMap, {}, ...copyChildren(shape));
  for (const name of GEOMETRY) set(copy, { [name]: shape.getAttribute(name) });
  if (style.opacity !== "1") set(copy, { opacity: style.opacity });
  if (shape instanceof SVGGElement) return copy.childElementCount ? [copy] : [];

  const [isFilled, isStroked] = [style.fill, style.stroke].map((paint) => !UNPAINTED.includes(paint));
  const isText = shape instanceof SVGTextContentElement;
  if ((!isFilled && !isStroked) || (isText && !shape.textContent)) return [];
  const keep = (names: string[]) => set(copy, Object.fromEntries(names.map((n) => [n, style.getPropertyValue(n)])));
  if (isFilled) keep(FILL);
  else set(copy, { fill: "none" });
  if (isStroked) set(keep(STROKE), strokeLengths(shape, style));
  if (!isText) return [copy];

  keep(FONT);
  if (style.textDecorationLine !== "none") set(copy, { "text-decoration": style.textDecorationLine });
  if (shape instanceof SVGTextElement) set(copy, textPlace(shape, style));
  // A text's stroke clears the lines around it, and so belongs behind its letters.
  return isStroked ? [copy, set(copy.cloneNode(true) as SVGElement, { stroke: "none" })] : [copy];
}

/** Where a text stands, by its baseline. One of several colours goes by its left end, as LibreOffice needs. */
function textPlace(text: SVGTextElement, style: CSSStyleDeclaration) {
  const drop = style.dominantBaseline === "central" ? BASELINE * emOf(text) : 0;
  const y = Number(text.getAttribute("y")) + drop;
  return text.childElementCount ? { x: text.getBBox().x, y } : { "text-anchor": style.textAnchor, y };
}

/** The width and the dashes of a shape's stroke, in the shape's own units. */
function strokeLengths(shape: SVGGraphicsElement, style: CSSStyleDeclaration) {
  const scale = style.vectorEffect === "non-scaling-stroke" ? (shape.getCTM()?.a ?? 1) : 1;
  const scaled = (lengths: string) => lengths.replace(/([\d.]+)px/g, (_, length) => String(length / scale));
  return { "stroke-width": scaled(style.strokeWidth), "stroke-dasharray": scaled(style.strokeDasharray) };
}

/** The map's headline and its key, which the page writes above and below the picture. */
function wordsAround(picture: SVGSVGElement) {
  const origin = picture.getBoundingClientRect();
  const boxOf = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x - origin.x, y: y - origin.y, width, height };
  };
  const lines = picture.closest(".map-view")?.querySelectorAll(".headline, .key > span") ?? [];
  return [...lines].flatMap((line) => {
    const [{ x, y, height }, em, swatch] = [boxOf(line), emOf(line), line.querySelector("i")];
    const place = { x: swatch ? x + 1.2 * em : x, y: y + height / 2 + BASELINE * em };
    const words = svg("text", { ...place, "font-size": em, fill: getComputedStyle(line).color }, line.textContent);
    return swatch ? [svg("rect", { ...boxOf(swatch), fill: getComputedStyle(swatch).backgroundColor }), words] : words;
  });
}

function asSvg(picture: SVGSVGElement) {
  const markup = new XMLSerializer().serializeToString(picture).replace(NOT_XML, "\ufffd");
  return new Blob([markup], { type: "image/svg+xml" });
}

/** The picture with enough pixels to fill a slide. */
async function asPng(picture: SVGSVGElement) {
  const { width, height } = picture.viewBox.baseVal;
  const wanted = Math.max(PNG.leastScale, Math.min(PNG.width / width, PNG.height / height));
  const most = Math.min(PNG.longestSide / Math.max(width, height), Math.sqrt(PNG.mostPixels / (width * height)));
  const scale = Math.min(wanted, most);
  const size = { width: Math.floor(width * scale), height: Math.floor(height * scale) };
  const markup = await asSvg(set(picture, { ...size, preserveAspectRatio: "none" })).text();
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  const canvas = html("canvas", size);
  canvas.getContext("2d", { alpha: false })?.drawImage(image, 0, 0);
  return new Promise<Blob>((resolve) => canvas.toBlob((file) => file && resolve(file)));
}
