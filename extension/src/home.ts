/** The home screen: Continue, the map of the course, and the tiles. */

import type { Home, Route, Stop, Tile } from "./answers";
import { standingNotice } from "./classroom";
import { button, element, icon, picture } from "./dom";

/** The most lessons in one row of the map. */
const ACROSS = 7;

export interface HomeActions {
  open(id: string): void;
  openPaper(path: string): void;
  claim(key: string, mine: boolean): void;
  join(code: string): Promise<void>;
}

export function homeScreen(home: Home, actions: HomeActions): HTMLElement {
  const { words, onward } = home;
  const opener = (css: string, id: string, ...children: (Node | false)[]) => {
    const made = button(css, () => actions.open(id), ...children);
    made.dataset.id = id;
    return made;
  };
  const tile = ({ id, title, about, picture: svg }: Tile, css = "kit-open kit-tile") =>
    opener(
      css,
      id,
      element("span", "kit-tile-picture", picture(svg)),
      element("span", "kit-tile-words", element("b", "", title), element("span", "", about)),
    );
  const tiles = (css: string, list: Tile[]) =>
    list.length > 0 && element("div", `kit-tiles ${css}`, ...list.map((each) => tile(each)));
  const stop = (each: Stop) =>
    element(
      "li",
      "",
      opener(`kit-open kit-stop-on-map${each.craft ? " kit-here" : ""}`, each.id, ...stopParts(each)),
      each.papers.length > 0 &&
        element(
          "div",
          "kit-papers",
          ...each.papers.map(({ title, path }) => button("kit-paper", () => actions.openPaper(path), title)),
        ),
    );
  const route = ({ title, about, tally, stops }: Route) => {
    const list = element("ol", "", ...stops.map(stop));
    list.style.setProperty("--even", String(Math.max(5, Math.ceil(stops.length / Math.ceil(stops.length / ACROSS)))));
    const heading = [element("h2", "", title), element("span", "kit-route-about", about), element("span", "", tally)];
    return element("section", "kit-route", element("div", "kit-map-title", ...heading), list);
  };

  const notices = [
    ...standingNotice(home, (code) => actions.join(code)),
    ...home.notices.map((notice) => element("p", "kit-notice", notice)),
    ...home.unclaimed.map(({ key, question }) =>
      element(
        "p",
        "kit-notice",
        element("span", "", question),
        button("kit-mine", () => actions.claim(key, true), words.mine),
        button("kit-not-mine", () => actions.claim(key, false), words.not_mine),
      ),
    ),
  ];
  const carryOn = onward && tile(onward, "kit-continue kit-tile");
  carryOn?.append(icon("play"));
  const progress =
    Boolean(home.pupil) &&
    button("kit-progress kit-tile", () => actions.open("progress"), icon("check-circle"), words.progress);
  return element(
    "div",
    `kit-homely${home.desk.length ? " kit-teachers" : ""}`,
    notices.length > 0 && element("div", "kit-notices", ...notices),
    element("div", "kit-greeting", element("h1", "", words.greeting), progress, carryOn),
    tiles("kit-desk", home.desk),
    element("div", `kit-map${home.routes.length > 1 && !home.desk.length ? " kit-crowded" : ""}`, ...home.routes.map(route)),
    tiles("kit-games", home.games),
    tiles("kit-more", home.more),
  );
}

function stopParts({ number, title, about, tasks, stretch, share, done, stars, inSpace, craft }: Stop): (Node | false)[] {
  const orbit = element(
    "span",
    "kit-orbit",
    element("span", inSpace ? "kit-planet" : "kit-lagoon", number),
    done && element("span", "kit-tick", icon("check")),
    stars > 0 && element("span", "kit-stars", icon("star"), String(stars)),
    Boolean(craft) && picture(craft, "kit-craft"),
  );
  const [topic, ...rest] = title.split(": ");
  orbit.style.setProperty("--share", `${100 * share}%`);
  const pips = tasks.map((state, at) => element("span", `kit-pip-${state}${stretch[at] ? " kit-stretch" : ""}`));
  return [
    orbit,
    element("span", "kit-pips", ...pips),
    element("span", "kit-stop-words", element("b", "", topic), element("span", "", rest.join(": "))),
    element("span", "kit-spoken", about),
  ];
}
