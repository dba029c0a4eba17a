/** The playground's header: it opens the tabs, which are in tabs/, and makes and explains links. */

import { enable } from "../../../view/player/js/controls";
import { set, write } from "../../../view/player/js/dom";
import { Host } from "./host";
import { CodeTab } from "./tabs/code";
import { fieldsOfLink, linkTo } from "./tabs/links";
import { PlayTab } from "./tabs/play";
import { PractiseTab } from "./tabs/practise";
import { SearchTab } from "./tabs/search";
import { isAllKept, keep, recall } from "./tabs/storage";
import { byId, type Tab } from "./tabs/tab";

const NAMES = ["search", "practise", "play", "code"] as const;
const OTHER_TAB_PAUSE = 300; // Milliseconds without a change from another browser tab, after which this one follows.

type Name = (typeof NAMES)[number];

class Playground {
  name: Name = "search";
  /** The link, or the reason for there being none, that the line under the header gives. */
  shared = "";
  tabs;

  constructor(worker: string) {
    const host = new Host(worker, [...document.querySelectorAll("iframe")]);
    const search = new SearchTab(host, host.outputs[0]);
    this.tabs = {
      search,
      practise: new PractiseTab(host, host.outputs[1], search),
      play: new PlayTab(host, host.outputs[2]),
      code: new CodeTab(host, host.outputs[3], search),
    };
    this.load();
    this.wireHeader();
    this.followOtherBrowserTabs();
    addEventListener("hashchange", () => this.load());
    for (const tab of Object.values(this.tabs)) tab.addEventListener("change", () => this.refresh());
  }

  get tab(): Tab {
    return this.tabs[this.name];
  }

  /** Show what the address says: a link's tree, or else the student's own. */
  load() {
    const link = fieldsOfLink();
    this.tabs.search.load(link?.practise ? null : link);
    this.tabs.practise.load(link);
    const ofLink = link && (link.practise ? "practise" : "search");
    const wanted = history.state?.tab ?? ofLink ?? recall("tab").value;
    this.open(NAMES.find((name) => name === wanted) ?? "search");
  }

  wireHeader() {
    for (const name of NAMES) byId(`tab-${name}`).addEventListener("click", () => this.choose(name));
    byId("tabs").addEventListener("keydown", ({ key }) => {
      const by = { ArrowLeft: NAMES.length - 1, ArrowRight: 1 }[String(key)];
      if (!by) return;
      this.choose(NAMES[(NAMES.indexOf(this.name) + by) % NAMES.length]);
      byId(`tab-${this.name}`).focus();
    });
    byId("share").addEventListener("click", () => this.share());
    byId("close-shared").addEventListener("click", () => {
      byId("shared").hidden = true;
      byId("share").focus();
    });
    byId("as-sent").addEventListener("click", () => this.tab.replace(this.tab.slot.initial));
    byId("own").addEventListener("click", () => {
      history.pushState({ tab: this.name }, "", location.href.split("#")[0]);
      this.load();
    });
  }

  /** A browser tab that was asleep hears of no change, so look again whenever the user comes back, or is about to act. */
  followOtherBrowserTabs() {
    let timer = 0;
    addEventListener("storage", () => {
      clearTimeout(timer);
      if (!document.hidden) timer = setTimeout(() => this.refresh(), OTHER_TAB_PAUSE);
    });
    for (const type of ["visibilitychange", "pageshow", "focus", "keydown"]) {
      addEventListener(type, () => this.refresh(), { capture: true });
    }
  }

  /** Open a tab, and have a reload come back to it. */
  choose(name: Name) {
    history.replaceState({ tab: name }, "");
    keep("tab", { value: name });
    this.open(name);
  }

  open(chosen: Name) {
    this.name = chosen;
    for (const name of NAMES) {
      this.tabs[name].panel.hidden = name !== chosen;
      set(byId(`tab-${name}`), { "aria-selected": String(name === chosen), tabindex: name === chosen ? 0 : -1 });
    }
    this.refresh();
  }

  /** Bring the open tab up to date, and the lines above it. */
  refresh() {
    const { tab } = this;
    tab.refresh();
    const offer = tab.offer();
    const refusal = offer && "refusal" in offer ? offer.refusal : null;
    enable(byId("share"), !refusal);
    set(byId("share"), { title: refusal ?? "Copy a link" });
    byId("share").style.visibility = offer ? "" : "hidden";
    if (JSON.stringify(offer) !== this.shared) byId("shared").hidden = true;
    byId("from-link").hidden = !tab.isFromLink;
    byId("as-sent").hidden = !tab.slot.isChanged;
    write(byId("whose"), tab.slot.isChanged ? "A link's tree, changed." : "This is a link's tree.");
    byId("clashed").hidden = !(tab.slot.hasClashed && tab.slot.earlier.length);
    byId("unkept").hidden = isAllKept();
  }

  async share() {
    const [offer, box] = [this.tab.offer(), byId<HTMLInputElement>("link")];
    if (!offer) return;
    this.shared = JSON.stringify(offer);
    byId("shared").hidden = false;
    box.hidden = "refusal" in offer;
    byId("only-here").hidden = box.hidden || location.protocol !== "file:";
    if ("refusal" in offer) return write(byId("copied"), offer.refusal);
    box.value = linkTo(offer.fields);
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      write(byId("copied"), "Copied.");
    } catch {
      write(byId("copied"), "Copy this link."); // Over plain HTTP, a page has no clipboard.
    }
  }
}

export function start({ worker }: { worker: string }) {
  new Playground(worker);
}
