"use strict";(self.rspackChunktorpedo_edu_view=self.rspackChunktorpedo_edu_view||[]).push([[1],{28(t,e,i){var o=i(23),a=i.n(o),r=i(24),s=(i.n(r))()(a());s.push([t.id,`/* Signing in to a class, and saving or loading one's work. */

.kit-name-form:has(.kit-code) {
  display: grid;
  grid-template-columns: 1fr auto;
}

.kit-front .kit-name-form:has(.kit-code) input.kit-name {
  grid-column: 1 / -1;
  width: 100%;
}

.kit-front input.kit-code {
  min-width: 0;
  height: 60px;
  padding: 0 18px;
  border: none;
  border-radius: 16px;
  background: #fff;
  color: var(--view-navy);
  font: inherit;
  font-size: 26px;
}

.kit-code:not(:placeholder-shown) {
  letter-spacing: 0.12em;
  text-transform: uppercase;
}

.kit-standing {
  flex-wrap: wrap;
  justify-content: center;
}

.kit-homely .kit-standing span {
  flex: 1 1 260px;
}

.kit-homely .kit-standing:has(.kit-secret) span {
  flex: 0 1 auto;
}

.kit-front .kit-standing input.kit-code {
  width: 290px;
  height: 44px;
  font-size: 18px;
}

.kit-secret {
  padding: 0 16px;
  border-radius: 12px;
  background: #fff;
  font: 700 34px/44px Consolas, Menlo, "DejaVu Sans Mono", monospace;
}

.kit-told {
  position: fixed;
  z-index: 200;
  top: calc(var(--kit-top) + 10px);
  left: 50%;
  display: flex;
  align-items: center;
  box-sizing: border-box;
  width: max-content;
  max-width: min(94vw, 860px);
  padding: 6px 6px 6px 20px;
  border: 2px solid #14213d;
  border-radius: 16px;
  background: #fff;
  color: #14213d;
  font: 18px/1.3 var(--jp-ui-font-family, system-ui, sans-serif);
  box-shadow: 0 6px 18px #0006;
  overflow-wrap: anywhere;
  transform: translateX(-50%);
  pointer-events: none;
}

.kit-told-close {
  flex: none;
  width: 44px;
  height: 44px;
  border: none;
  background: none;
  color: inherit;
  font: inherit;
  cursor: pointer;
  pointer-events: auto;
}

@media (width < 1000px) {
  :is(.kit-save-work, .kit-load-work) span {
    width: min-content;
    min-width: 6.2em;
    font-size: 11px;
    line-height: 1;
    white-space: normal;
  }

  header.kit-top :is(.kit-save-work, .kit-load-work) {
    gap: 4px;
    padding: 0 4px;
  }
}
`,""]),i.d(e,{},{A:s})},25(t,e,i){var o=i(23),a=i.n(o),r=i(24),s=(i.n(r))()(a());s.push([t.id,`/* The top bar, and the window under it. The colours are those of pictures/palette.py. */

.kit-framed {
  --kit-top: 48px;
  --view-navy: #14213d;
  --view-space: #0d1430;
  --view-line: #36437a;
  --view-accent: #ffc233;
  --view-good: #147c3b;
  --view-bad: #c81e1e;
  --view-ground: #eef3fa;
  --view-card: #fff;
  --view-ink: #14213d;
  --view-faint: #55627a;
  --view-edge: #c9d6ea;
  --view-focus: #1d63d1;
}

.kit-framed[data-jp-theme-light="false"] {
  --view-ground: #080c1d;
  --view-card: #1b2547;
  --view-ink: #fff;
  --view-faint: #bcc7e2;
  --view-edge: #36437a;
  --view-bad: #ff9c9c;
  --view-focus: #38c6f4;
}

.kit-framed #main {
  top: var(--kit-top);
}

/* JupyterLab keeps its layout, unseen and out of the keyboard's way, and one document steps out. */
.kit-view #main,
.kit-view #jupyterlab-splash {
  visibility: hidden;
}

.kit-view :is(#main, #jp-main-content-panel, #jp-main-vsplit-panel, #jp-main-split-panel, #jp-main-dock-panel) {
  contain: none !important;
}

.kit-view .kit-stage {
  position: fixed !important;
  inset: var(--kit-top) 0 0 !important;
  width: auto !important;
  height: auto !important;
  border: none !important;
  background: var(--jp-layout-color0);
}

.kit-view .kit-stage:not(.kit-front ~ * *) {
  visibility: visible;
}

.kit-view .kit-stage > :is(.jp-Toolbar, .lm-BoxPanel) {
  visibility: hidden;
}

.kit-view .kit-stage > :is(.jp-Notebook, .jp-MarkdownViewer) {
  inset: 0 !important;
  width: auto !important;
  height: auto !important;
}

.kit-view .kit-stage > .jp-MarkdownViewer {
  padding-inline: max(16px, 50% - 460px);
}

header.kit-top,
.kit-front {
  position: fixed;
  z-index: 100;
  box-sizing: border-box;
  font: 16px/1.25 var(--jp-ui-font-family, system-ui, sans-serif);
}

:where(header.kit-top, .kit-front) * {
  box-sizing: border-box;
}

:where(header.kit-top, .kit-front) button {
  min-width: 44px;
  min-height: 44px;
  border: none;
  background: none;
  color: inherit;
  font: inherit;
  cursor: pointer;
  touch-action: manipulation;
  -webkit-user-select: none;
  user-select: none;
}

:is(header.kit-top, .kit-front) :is(button, input):focus-visible {
  outline: 3px solid var(--view-focus);
  outline-offset: 2px;
}

header.kit-top {
  --view-focus: #fff;

  inset: 0 0 auto;
  display: flex;
  align-items: center;
  gap: 4px;
  height: var(--kit-top);
  padding: 0 8px;
  background: var(--view-navy);
  color: #fff;
}

/* The border is unseen: it makes a slim button a full touch target. */
header.kit-top button {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 8px;
  padding: 0 14px;
  border-block: 4px solid transparent;
  border-radius: 18px / 22px;
  background-clip: padding-box;
  font-weight: 600;
  white-space: nowrap;
}

header.kit-top button:focus-visible {
  outline-offset: -2px !important;
}

header.kit-top [aria-pressed="true"] {
  background-color: var(--view-line);
}

/* After a tap, a button would stay lit. */
@media (hover: hover) {
  header.kit-top button:hover {
    background-color: var(--view-line);
  }
}

header.kit-top .kit-stop i {
  color: #ff8a8a;
}

header.kit-top button.kit-who {
  flex-shrink: 1;
  max-width: 28vw;
  background-color: var(--view-accent);
  color: var(--view-navy);
}

.kit-who span,
.kit-top-title {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.kit-top-title {
  flex: 1;
  padding: 0 8px;
  font-size: 18px;
  font-weight: 700;
}

.kit-top-tools {
  display: contents;
}

.kit-languages {
  display: flex;
  margin-right: 8px;
}

.kit-way-home {
  display: flex;
  align-items: center;
  gap: 6px;
  margin-left: auto;
  padding: 0 12px;
  border: none;
  background: #ffc233;
  color: #14213d;
  font: 600 var(--jp-ui-font-size1) var(--jp-ui-font-family);
  cursor: pointer;
}

.kit-framed .kit-way-home {
  display: none;
}

.kit-front {
  inset: var(--kit-top) 0 0;
  display: grid;
  overflow: auto;
  background: var(--view-ground);
  color: var(--view-ink);
}

.kit-front :is(h1, h2, p, ol) {
  margin: 0;
  padding: 0;
  outline: none;
}

.kit-waiting {
  display: flex;
  gap: 14px;
  margin: auto;
}

.kit-waiting span {
  width: 26px;
  height: 26px;
  border-radius: 8px;
  background: #15803d;
  animation: kit-hop 0.5s ease-in-out infinite alternate;
}

.kit-waiting span:nth-child(2) {
  background: #7e3ace;
  animation-delay: 0.15s;
}

.kit-waiting span:nth-child(3) {
  background: var(--view-accent);
  animation-delay: 0.3s;
}

@keyframes kit-hop {
  to {
    transform: translateY(-20px);
  }
}

.kit-trouble {
  display: grid;
  justify-items: center;
  gap: 24px;
  max-width: 640px;
  margin: auto;
  padding: 24px;
  text-align: center;
}

.kit-trouble h1 {
  font-size: 24px;
}

@media (max-width: 1100px) {
  header.kit-top button {
    padding: 0 10px;
  }

  header.kit-top .kit-notebook + button.kit-who {
    max-width: 18vw;
  }
}

@media (max-width: 900px) {
  .kit-view header.kit-top .kit-notebook span {
    display: none;
  }
}

@media (max-width: 700px) {
  header.kit-top button:not(.kit-who) span {
    display: none;
  }
}

@media (prefers-reduced-motion: reduce) {
  .kit-front * {
    animation: none !important;
    transition: none !important;
  }
}
`,""]),i.d(e,{},{A:s})},26(t,e,i){var o=i(23),a=i.n(o),r=i(24),s=(i.n(r))()(a());s.push([t.id,`/* The screen that asks who is here, and the home screen. */

.kit-spoken {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
}

.kit-asking,
.kit-map {
  background:
    radial-gradient(1.5px 1.5px at 21px 37px, #fffc, transparent) 0 0 / 173px 131px,
    radial-gradient(1px 1px at 90px 80px, #fffa, transparent) 0 0 / 117px 163px,
    radial-gradient(2px 2px at 200px 20px, #ffe9a8, transparent) 0 0 / 311px 227px,
    linear-gradient(160deg, var(--view-space), #1c2a66);
  background-color: var(--view-space);
  color: #fff;
}

.kit-asking {
  --view-focus: #38c6f4;

  display: flex;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: 24px;
  padding: 20px 24px 48px;
}

.kit-crest {
  display: flex;
  align-items: center;
  gap: 28px;
}

.kit-crest h1 {
  font-size: clamp(28px, 5.5vw, 48px);
  text-align: center;
}

.kit-crest img {
  height: clamp(40px, 9vw, 76px);
  animation: kit-bob 1.8s ease-in-out 4 alternate;
}

@keyframes kit-bob {
  to {
    transform: translateY(-8px) rotate(-4deg);
  }
}

.kit-pupils,
.kit-suggestions {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 10px;
}

.kit-pupils {
  max-width: 1280px;
}

.kit-pupil,
.kit-suggestion,
.kit-go,
.kit-another,
.kit-notice button {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 8px 18px;
  --round: 16px;
  background: #fff;
  color: var(--view-navy);
  font-weight: 700;
  box-shadow: 0 4px 0 #0004;
}

.kit-pupil {
  max-width: 90vw;
  padding: 10px 24px 10px 12px;
  font-size: 26px;
  overflow-wrap: anywhere;
}

/* A whole class has to fit. */
.kit-pupils:has(> :nth-child(11)) .kit-pupil {
  padding: 6px 14px 6px 8px;
  font-size: 18px;
}

.kit-badge {
  display: grid;
  flex: none;
  place-items: center;
  width: 1.9em;
  height: 1.9em;
  border-radius: 50%;
  background: hsl(var(--hue) 85% 78%);
}

.kit-badge::before {
  content: attr(data-letter);
}

.kit-newcomer {
  display: grid;
  gap: 10px;
  width: min(100%, 720px);
  padding: 18px 24px 24px;
  border: 2px solid var(--view-line);
  border-radius: 24px;
  background: var(--view-navy);
  text-align: center;
}

.kit-newcomer h2 {
  font-size: 19px;
}

.kit-name-form {
  display: flex;
  gap: 10px;
}

.kit-front input.kit-name {
  flex: 1;
  width: 0;
  height: 60px;
  padding: 0 18px;
  border: none;
  border-radius: 16px;
  background: #fff;
  color: var(--view-navy);
  font: inherit;
  font-size: 26px;
}

.kit-go {
  padding: 8px 24px;
  background: var(--view-accent);
  font-size: 22px;
}

.kit-name-note {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: center;
  gap: 8px 12px;
}

.kit-refusal {
  color: var(--view-accent);
}

.kit-suggestions {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
}

.kit-suggestion {
  justify-content: center;
  min-height: 52px;
  font-size: 20px;
}

.kit-homely {
  display: grid;
  grid-template: "notices notices" auto "greeting greeting" auto "desk desk" auto "map games" 1fr "more more" auto / 1fr 29%;
  width: min(100%, 1500px);
  max-height: 900px;
  margin-inline: auto;
  padding: 7px 13px;
}

.kit-homely > * {
  margin: 7px !important;
}

.kit-notices {
  grid-area: notices;
}

.kit-homely .kit-notice {
  display: flex;
  align-items: center;
  gap: 12px;
  padding: 8px 16px 10px;
  border-radius: 16px;
  background: #ffe9a8;
  color: var(--view-navy);
  font-size: 18px;
}

.kit-notice span {
  flex: 1;
}

.kit-greeting {
  display: flex;
  grid-area: greeting;
  align-items: center;
  justify-content: space-between;
  gap: 20px;
}

.kit-greeting h1 {
  font-size: clamp(24px, 3.4vw, 38px);
  overflow-wrap: anywhere;
}

.kit-progress.kit-tile {
  flex: none;
  gap: 8px;
  margin-left: auto;
  padding: 12px 16px;
  font-size: 16px;
  font-weight: 700;
}

.kit-progress i {
  color: #2f9e50;
  font-size: 24px;
}

.kit-tiles {
  display: grid;
  grid-auto-columns: 1fr;
  grid-auto-flow: column;
  gap: 14px;
}

.kit-tile {
  display: flex;
  align-items: center;
  gap: 12px;
  padding: 10px;
  --round: 20px;
  background: var(--view-card);
  box-shadow: 0 4px 0 var(--view-edge);
  text-align: start;
}

.kit-framed .kit-front button {
  border-radius: var(--round);
  transition: transform 0.1s;
}

.kit-front button:hover {
  transform: translateY(-2px);
}

.kit-front button:active {
  transform: translateY(2px);
}

.kit-tile-picture {
  flex: none;
  width: 72px;
}

.kit-tile-picture img {
  display: block;
  width: 100%;
  border-radius: 14px;
}

.kit-tile-words {
  display: grid;
  gap: 3px;
  font-size: 14px;
}

.kit-tile-words b {
  font-size: 17px;
}

.kit-continue {
  flex: none;
  width: min(48%, 520px);
  padding: 8px 24px 8px 10px;
  background: var(--view-accent);
  color: var(--view-navy);
  box-shadow: 0 4px 0 #b8860b;
  font-size: 28px;
}

.kit-continue .kit-tile-picture {
  width: 60px;
}

.kit-continue img {
  height: 60px;
  background: var(--view-space);
  object-fit: contain;
}

.kit-continue .kit-tile-words {
  flex: 1;
  gap: 0;
  font-size: 17px;
}

.kit-continue b,
.kit-games b {
  font-size: 24px;
}

.kit-desk {
  grid-area: desk;
}

.kit-more {
  grid-area: more;
}

.kit-games {
  grid-area: games;
  grid-auto-flow: row;
  grid-auto-rows: 1fr;
}

.kit-games .kit-tile {
  gap: 16px;
  padding: 14px;
  background: #cdeafb;
  color: var(--view-navy);
  box-shadow: 0 4px 0 #7fb4d9;
}

.kit-games [data-id="space"] {
  background: #e6d8fb;
  box-shadow: 0 4px 0 #ab8ad8;
}

.kit-games .kit-tile-picture {
  width: 50%;
}

.kit-games .kit-tile-words {
  font-size: 16px;
}

.kit-games img {
  border-radius: 8px;
}

.kit-map {
  --view-focus: #fff;

  display: flex;
  flex-direction: column;
  grid-area: map;
  padding: 14px 12px 4px;
  background-size: 347px 263px, 233px 311px, 611px 449px, auto;
  border-radius: 24px;
  box-shadow: 0 4px 0 var(--view-edge);
}

.kit-route {
  display: flex;
  flex: auto;
  flex-direction: column;
}

.kit-map-title {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  column-gap: 14px;
  padding: 0 12px;
  font-size: 15px;
  overflow-wrap: anywhere;
}

.kit-route-about {
  flex: 1;
  color: #d5ddf5;
  font-size: 14px;
}

.kit-map h2 {
  font-size: 22px;
}

.kit-map ol {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(var(--across, var(--even)), minmax(0, 1fr));
  align-content: space-evenly;
  list-style: none;
}

.kit-map li {
  --orbit: clamp(74px, 7vw, 96px);

  position: relative;
  padding: 14px 2px 8px;
}

/* The way from each lesson to the next. */
.kit-map li::before {
  content: "";
  position: absolute;
  inset: calc(18px + var(--orbit) / 2) 0 auto;
  border-top: 4px dotted #6b7bc4;
}

.kit-map li:first-child::before {
  left: 50%;
}

.kit-map li:last-child::before {
  right: 50%;
}

.kit-stop-on-map {
  position: relative;
  display: grid;
  justify-items: center;
  gap: 8px;
  width: 100%;
  padding: 6px 2px;
  --round: 16px;
  font-size: 15px;
  overflow-wrap: anywhere;
}

.kit-stop-words {
  display: grid;
  gap: 2px;
}

.kit-stop-words span {
  color: #d5ddf5;
  font-size: 13px;
}

.kit-orbit {
  position: relative;
  display: grid;
  width: var(--orbit);
  height: var(--orbit);
  padding: 6px;
  border-radius: 50%;
  background: conic-gradient(#4cc26b var(--share), var(--view-line) 0);
}

.kit-here .kit-orbit {
  box-shadow:
    0 0 0 4px var(--view-accent),
    0 0 28px 4px #ffc23399;
}

.kit-planet,
.kit-lagoon {
  display: grid;
  place-items: center;
  border: 3px solid var(--view-space);
  border-radius: 50%;
  background: radial-gradient(circle at 24% 30%, #fff6 9%, transparent 10%),
    radial-gradient(circle at 74% 76%, #fff5 12%, transparent 13%) var(--planet, #ffa23a);
  box-shadow: inset -7px -7px 0 #0002;
  color: var(--view-navy);
  font-size: 30px;
  font-weight: 800;
}

.kit-lagoon {
  background: radial-gradient(circle at 50% 0, #cdeafb 9px, transparent 10px) 0 calc((var(--orbit) - 18px) * 0.68) / 18px 100% repeat-x,
    linear-gradient(#cdeafb calc((var(--orbit) - 18px) * 0.68), #38c6f4 0) #cdeafb;
}

.kit-map li:nth-child(3n) {
  --planet: #ff8fb8;
}

.kit-map li:nth-child(3n + 1) {
  --planet: #a5e656;
}

.kit-tick,
.kit-stars {
  position: absolute;
  bottom: -4px;
  display: flex;
  align-items: center;
  gap: 3px;
  height: 30px;
  padding: 0 6px;
  border: 2px solid var(--view-space);
  border-radius: 15px;
  font-weight: 800;
}

.kit-tick {
  left: -8px;
  background: var(--view-good);
}

.kit-stars {
  right: -12px;
  background: var(--view-accent);
  color: var(--view-navy);
}

.kit-craft {
  position: absolute;
  top: -20px;
  left: -22px;
  height: 46px;
  animation: kit-bob 1.2s ease-in-out 6 alternate;
}

.kit-craft:is(.kit-lagoon ~ *) {
  top: -14px;
  height: 34px;
}

.kit-pips {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 3px;
}

.kit-pips span {
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: #4a5899;
}

.kit-pips .kit-stretch {
  border-radius: 0;
  transform: rotate(45deg) scale(0.8);
}

.kit-pips .kit-pip-tried {
  border: 2px solid #fff;
}

.kit-pips .kit-pip-solved {
  background: #4cc26b;
}

.kit-pips .kit-pip-star {
  background: var(--view-accent);
}

/* With no course chosen, every course has to fit. */
.kit-map.kit-crowded {
  padding: 8px 8px 2px;
}

.kit-homely .kit-crowded h2 {
  font-size: 19px;
}

.kit-homely .kit-crowded .kit-route + .kit-route {
  padding-top: 6px;
  border-top: 2px solid var(--view-line);
}

.kit-homely .kit-crowded li {
  --orbit: 56px;

  padding: 2px 0;
}

.kit-homely .kit-crowded li::before {
  top: calc(4px + var(--orbit) / 2);
}

.kit-homely .kit-crowded .kit-stop-on-map {
  gap: 3px;
  width: 100%;
  margin: 0;
  padding: 4px 0 0;
  font-size: 13px;
  line-height: 1.1;
}

.kit-homely .kit-crowded .kit-orbit {
  padding: 4px;
}

.kit-homely .kit-crowded .kit-orbit > :first-child {
  border-width: 2px;
  box-shadow: inset -4px -4px 0 #0002;
  font-size: 20px;
}

.kit-homely .kit-crowded :is(.kit-tick, .kit-stars) {
  bottom: 0;
  height: 22px;
  padding: 0 3px;
  font-size: 12px;
}

.kit-homely .kit-crowded .kit-stars {
  right: -18px;
}

.kit-homely .kit-crowded .kit-craft {
  top: 2px;
  left: auto;
  right: 78%;
  width: 40px;
  height: auto;
}

.kit-homely .kit-crowded :is(.kit-pips, .kit-stop-words span) {
  display: none;
}

/* A teacher's map is a list, with each lesson's papers. */
.kit-teachers {
  grid-template: "notices" "greeting" "desk" "map" "games" "more" / 100%;
  align-content: start;
  max-height: none;
}

.kit-teachers .kit-map ol {
  grid-template-columns: repeat(auto-fill, minmax(290px, 1fr));
  gap: 10px;
  padding: 10px 0;
}

.kit-teachers .kit-map li {
  --orbit: 54px;

  display: grid;
  align-content: space-between;
  padding: 4px 8px 8px;
  border-radius: 16px;
  background: #ffffff12;
}

.kit-teachers :is(.kit-pips, .kit-craft),
.kit-teachers .kit-map li::before {
  display: none;
}

.kit-teachers .kit-stop-on-map {
  display: flex;
  align-items: center;
  gap: 14px;
  font-size: 17px;
  text-align: start;
}

.kit-teachers .kit-orbit {
  flex: none;
  padding: 3px;
}

.kit-teachers .kit-orbit > :first-child {
  font-size: 20px;
}

.kit-papers {
  display: flex;
  gap: 6px;
}

.kit-paper {
  flex: auto;
  --round: 12px;
  background: var(--view-line);
  font-size: 15px;
}

.kit-teachers .kit-games {
  grid-auto-flow: column;
}

.kit-teachers .kit-games .kit-tile-picture {
  width: 110px;
}

@media (max-width: 1200px) {
  :is(.kit-more, .kit-desk) .kit-tile {
    flex-direction: column;
    gap: 6px;
    text-align: center;
  }

  .kit-tile-picture {
    width: 60px;
  }

  .kit-continue b,
  .kit-games b {
    font-size: 22px;
  }

  .kit-games .kit-tile {
    gap: 10px;
    padding: 10px;
  }

  .kit-stop-on-map {
    margin-inline: -10px;
    width: calc(100% + 20px);
    font-size: 13px;
  }

  .kit-pips {
    gap: 2px;
  }

  .kit-pips span {
    width: 7px;
    height: 7px;
  }

  .kit-homely:not(.kit-teachers) .kit-stop-words b {
    font-weight: 400;
  }

  .kit-homely:not(.kit-teachers) .kit-stop-words span {
    display: none;
  }
}

/* A small laptop has no room for both courses and these words. */
@media (max-width: 1200px) and (max-height: 800px) {
  .kit-more .kit-tile-words span {
    display: none;
  }
}

@media (max-width: 900px) {
  .kit-homely:not(.kit-teachers) {
    grid-template: "notices" auto "greeting" auto "games" auto "map" 1fr "more" auto / 100%;
    max-height: none;
  }

  .kit-games {
    grid-auto-flow: column;
  }

  .kit-games .kit-tile-picture {
    width: 40%;
  }

  .kit-more .kit-tile-words b {
    font-size: 14px;
  }
}

@media (max-width: 600px) {
  .kit-map {
    --across: 3;
  }

  .kit-homely .kit-tiles,
  .kit-suggestions {
    grid-auto-flow: row;
    grid-template-columns: 1fr 1fr;
  }
}
`,""]),i.d(e,{},{A:s})},22(t,e,i){var o=i(23),a=i.n(o),r=i(24),s=i.n(r),n=i(25),p=i(26),d=i(27),c=i(28),l=s()(a());l.i(n.A),l.i(p.A),l.i(d.A),l.i(c.A),l.push([t.id,`
`,""]),i.d(e,{},{A:l})},27(t,e,i){var o=i(23),a=i.n(o),r=i(24),s=(i.n(r))()(a());s.push([t.id,`/* The inside of a lesson or a page. src/lesson/ marks the cells; nothing is moved in the document. */

.kit-steps {
  --trail: 0px;
  --tight: 0;
  --gap: 18px;
  --words: 17px;
  --sky:
    radial-gradient(#ffffffa0 1px, transparent 1.5px) 7px 9px / 83px 67px,
    radial-gradient(#9fb4ff90 1px, transparent 1.5px) 31px 40px / 127px 101px,
    linear-gradient(160deg, #1b2a63, #2c1f66 60%, #0d4270);
  --code: Consolas, Menlo, "DejaVu Sans Mono", monospace;
}

.kit-steps:has(> .kit-trail):not([data-kit-layout="game"]) { --trail: 56px; }
.kit-steps[data-kit-layout="full"]:has(> .kit-trail) { --trail: 48px; }

/* Being a container, the notebook is also the frame of all that is "fixed" below. */
.kit-view .kit-stage.kit-steps > .jp-Notebook { bottom: var(--trail) !important; container-type: size; contain: strict; background: var(--view-card); }
.kit-steps .jp-WindowedPanel-outer { height: 100%; padding: 0; overflow: hidden; background: none; }
.kit-steps .jp-WindowedPanel-inner { height: 100% !important; margin: 0; }
.kit-steps .jp-Notebook .jp-WindowedPanel-viewport { position: static !important; display: flex; flex-direction: column; gap: 10px; box-sizing: border-box; height: 100%; min-height: 0 !important; padding: 14px var(--gap) 10px; overflow: hidden auto; transform: none !important; }

/* A cell, without JupyterLab's trimmings */
.kit-steps .jp-Notebook .jp-Cell:not(.kit-shown),
.kit-steps .jp-Notebook [data-kit-role="setup"].kit-shown,
.kit-steps .jp-Notebook :is([data-kit-role="card"], [data-kit-role="screen"]) > .jp-Cell-inputWrapper,
.kit-steps .jp-WindowedPanel-outer::after,
.kit-steps :is(.jp-Collapser, .jp-InputPrompt, .jp-OutputPrompt, .jp-OutputArea-promptOverlay, .jp-CellHeader, .jp-CellFooter, .jp-cell-toolbar, .jp-Notebook-footer, .jp-InternalAnchorLink, .jp-collapseHeadingButton, .jp-WindowedPanel-scrollbar, .jp-Notebook-cell-placeholder, .cm-gutters) { display: none !important; }
.kit-steps .jp-Notebook .jp-Cell.kit-shown { flex: none; min-width: 0; margin: 0; padding: 0; border: 0; outline: none; background: none !important; contain: none !important; content-visibility: visible !important; }
.kit-steps .kit-shown :is(.jp-Cell-inputWrapper, .jp-Cell-outputWrapper, .jp-InputArea, .jp-OutputArea, .jp-OutputArea-child, .jp-OutputArea-output) { display: block; height: auto; max-height: none; margin: 0; padding: 0; overflow: visible; }
.kit-steps .kit-shown :is(.jp-InputArea, .jp-RenderedMarkdown) { border: 0 !important; outline: 0 !important; contain: none !important; }
.kit-steps .kit-shown .jp-RenderedMarkdown { display: flow-root; padding: 0; overflow: visible; color: var(--view-ink); font-size: var(--words); line-height: 1.4; }
.kit-steps .kit-shown .jp-RenderedMarkdown > * { margin: 0 0 0.45em !important; }
.kit-steps .kit-shown .jp-RenderedMarkdown > :last-child { margin-bottom: 0 !important; }
.kit-steps .kit-shown .jp-RenderedMarkdown :is(h1, h2) { font-size: 1.5em; font-weight: 800; line-height: 1.15; }
.kit-steps .kit-shown .jp-RenderedMarkdown :is(code, pre) { background: var(--view-ground); color: inherit; font: 0.92em/1.3 var(--code); border-radius: 6px; }
.kit-steps .kit-shown .jp-RenderedMarkdown pre { padding: 6px 12px; }
.kit-steps .kit-shown .jp-RenderedMarkdown pre code { font-size: 1em; }
.kit-steps .kit-shown .jp-RenderedMarkdown table { font-size: 0.9em; table-layout: auto; }
.kit-steps .kit-shown .jp-RenderedMarkdown :is(td, th) { max-width: none; padding: 0.25em 0.7em; text-align: left; }
.kit-steps .kit-shown .jp-RenderedMarkdown a { color: var(--view-focus); text-decoration: underline; }
.kit-steps .kit-shown .jp-RenderedMarkdown img { border-radius: 10px; }
.kit-variant { margin: 8px 0 0; padding: 6px 12px; border-left: 6px solid var(--view-focus); border-radius: 8px; background: var(--view-ground); color: var(--view-ink); font: var(--words) / 1.4 var(--jp-ui-font-family); }
.kit-variant code { font: 0.92em var(--code); }

/* Buttons */
:is(.kit-trail, .kit-keys) button { box-sizing: border-box; display: inline-flex; flex: none; align-items: center; justify-content: center; gap: 8px; min-width: 44px; height: 44px; padding: 0; border: 0; border-radius: 12px; background: none; color: inherit; font: 700 17px var(--jp-ui-font-family); cursor: pointer; touch-action: manipulation; -webkit-user-select: none; user-select: none; }
:is(.kit-trail, .kit-keys) button:focus-visible { outline: 3px solid var(--view-focus); outline-offset: 1px; }

/* The bar of steps */
.kit-trail { --view-focus: #fff; position: absolute; z-index: 2; inset: auto 0 0; display: flex; align-items: center; gap: 6px; height: var(--trail); padding: 0 10px; background: var(--view-navy); color: #fff; }
[data-kit-layout="game"] > .kit-trail { display: none; }
.kit-trail button:focus-visible { outline-offset: -2px; }
.kit-dots { display: flex; flex: 1; align-items: center; min-width: 0; height: 100%; overflow: auto hidden; scrollbar-width: none; }
.kit-dots::before, .kit-dots::after { content: ""; margin: auto; }
.kit-trail :is(.kit-step, .kit-stopover) { position: relative; flex: 0 1 58px; border-radius: 0; background: linear-gradient(var(--view-line) 0 0) center / 100% 4px no-repeat; }
.kit-trail .kit-dots > :first-child { background-position: right center; background-size: 50% 4px; }
.kit-trail .kit-dots > :last-child { background-position: left center; background-size: 50% 4px; }
:is(.kit-step, .kit-stopover) > span { display: grid; place-items: center; box-sizing: border-box; width: 32px; height: 32px; border: 2px solid #8d9bd6; border-radius: 50%; background: var(--view-navy); font-size: 15px; }
.kit-step[data-mark="begun"] > span { border-color: #38c6f4; border-style: dashed; }
.kit-step.kit-solved > span { border-color: #6fe39a; background: var(--view-good); }
.kit-step[data-mark="starred"] > span { border-color: #fff0bd; background: var(--view-accent); color: var(--view-navy); }
.kit-step.kit-solved::after { content: "✔"; position: absolute; top: 1px; left: calc(50% + 6px); width: 15px; border-radius: 50%; background: #fff; color: var(--view-good); font-size: 10px; line-height: 15px; animation: kit-pop 0.5s; }
.kit-step[data-mark="starred"]::after { content: "★"; color: #8a6100; }
.kit-step.kit-stretch > span { border-radius: 7px; }
.kit-step.kit-stretch::before { content: "+"; position: absolute; bottom: 1px; left: calc(50% + 7px); width: 15px; border-radius: 4px; background: #e6d8fb; color: var(--view-navy); font-size: 13px; line-height: 15px; }
.kit-steps [data-kit-role="words"][style*="--stretch"] h2::after { content: "+ " var(--stretch); margin-left: 10px; padding: 3px 10px; border-radius: 7px; background: #e6d8fb; color: var(--view-navy); font-size: 14px; vertical-align: middle; white-space: nowrap; }
.kit-dots > [aria-current] > span { width: 36px; height: 36px; box-shadow: 0 0 0 2px var(--view-navy), 0 0 0 4px #fff; font-size: 18px; }
.kit-trail :is(.kit-back, .kit-next, .kit-tab) { padding: 0 18px; background: var(--view-line); }
.kit-trail .kit-dots > .kit-tab { margin: 0 3px; border-block: 3px solid var(--view-navy); font-size: 15px; white-space: nowrap; }
.kit-trail .kit-back:disabled, .kit-steps:has(.kit-shown .course-ending button) .kit-next { visibility: hidden; }
.kit-trail :is(.kit-next.kit-inviting, .kit-tab[aria-current]) { background: var(--view-accent); color: var(--view-navy); }
.kit-next.kit-inviting i { animation: kit-nudge 0.5s 6 alternate ease-in-out; }
.kit-said { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.kit-topbar button.kit-rules { background-color: var(--view-line); }

/* Code */
.kit-steps .kit-shown .jp-InputArea-editor { display: block; overflow: hidden; border: 2px solid var(--view-edge) !important; border-radius: 12px; background: var(--jp-layout-color0) !important; box-shadow: none !important; }
.kit-steps .kit-shown .jp-InputArea-editor:focus-within { border-color: var(--view-focus) !important; }
.kit-steps .kit-shown .cm-editor { background: none; }
.kit-steps .kit-shown .cm-editor .cm-scroller { overflow: auto; font: var(--words) / 1.4 var(--code); }
.kit-steps .kit-shown .cm-content { padding: 6px 0; counter-reset: kit-line; }
.kit-steps .kit-shown .cm-editor .cm-line { position: relative; padding-left: 42px; counter-increment: kit-line; }
.kit-steps .kit-shown .cm-editor .cm-line::before { content: counter(kit-line); position: absolute; top: 0; left: 0; width: 30px; color: var(--view-faint); font-size: 0.8em; line-height: 1.75; text-align: right; }
.kit-steps .kit-here { background: #8d9bd61c; }
.jp-Cell .cm-line.kit-running { background: #ffc23355; box-shadow: inset 6px 0 #ffc233; }
.jp-Cell .cm-line.kit-fault { background: #ff5a5a26; box-shadow: inset 6px 0 #c81e1e; }
.kit-steps .kit-shown .cm-editor .cm-line.kit-fault::after { content: "◀"; position: absolute; right: 8px; color: var(--view-bad); }
.kit-keys { display: flex; flex-wrap: wrap; gap: 5px; margin-top: var(--space); color: var(--view-ink); }
.kit-commands, .kit-signs { display: flex; flex-wrap: wrap; gap: 5px; }
.kit-commands { width: 100%; }
.kit-commands:empty { display: none; }
.kit-keys .kit-key { border: 1px solid var(--view-edge); border-bottom-width: 3px; background: var(--view-ground); }
.kit-commands .kit-key { padding: 0 8px; font: 700 14px var(--code); }
.kit-keys .kit-key[data-id="forward()"] { border-color: #0c5427; background: #15803d; color: #fff; }
.kit-keys .kit-key[data-id="turn_right()"] { border-color: #55238f; background: #7e3ace; color: #fff; }
.kit-keys .kit-key[data-id="turn_left()"] { border-color: #b98500; background: #ffc233; color: #14213d; }
.kit-keys button:active { translate: 0 2px; }
.kit-keys .kit-run { flex: 1 0 auto; max-width: 260px; margin-left: auto; padding: 0 14px; border-bottom: 4px solid #0c5427; background: #15803d; color: #fff; font-size: 21px; }
.kit-busy .kit-run i { animation: kit-nudge 0.3s infinite alternate; }

/* A task: the words and the controls on the left, and the board on the right */
.kit-steps:is([data-kit-layout="task"], [data-kit-layout="python"]) .jp-Notebook .jp-WindowedPanel-viewport { --gap: calc(18px - var(--tight) * 1.6px); --space: calc(12px - var(--tight) * 1.6px); gap: var(--space); padding-block: var(--space); --side: min(47cqw - var(--tight) * 1.8cqw, 100cqh - 30px); --tall: 100cqh; width: calc(100cqw - var(--side)); }
.kit-steps[data-kit-layout="python"] .jp-Notebook .jp-WindowedPanel-viewport { --side: min(100cqw - 580px - var(--tight) * 20px, 45cqw, 100cqh - 30px); --words: calc(17px - var(--tight) * 0.6px); }
.kit-steps:is([data-kit-layout="task"], [data-kit-layout="python"]) .jp-WindowedPanel-viewport::before,
.kit-steps .kit-shown .kit-screen.course-task .course-stage,
.kit-steps[data-kit-picture="board"] [data-kit-role="words"] .jp-RenderedMarkdown > h2 + img { position: fixed; inset: 0 0 auto auto; box-sizing: border-box; width: var(--side); max-width: none; height: var(--tall); margin: 0 !important; }
.kit-steps:is([data-kit-layout="task"], [data-kit-layout="python"]) .jp-WindowedPanel-viewport::before { content: ""; background: var(--sky); }
.kit-steps[data-kit-picture="board"][data-kit-layout] .jp-WindowedPanel-viewport::before { background: linear-gradient(160deg, #f4f9ff, #cfe6fa); }
.kit-steps [data-kit-role="words"] .jp-RenderedMarkdown > h2 + img { display: none; }
.kit-steps[data-kit-picture="board"] [data-kit-role="words"] .jp-RenderedMarkdown > h2 + img { display: block; max-height: none; padding: 24px; object-fit: contain; }
.kit-steps[data-kit-picture="words"] [data-kit-role="words"] .jp-RenderedMarkdown > h2 + img { display: block; float: right; width: auto; max-height: calc(130px - var(--tight) * 10px); margin: 0 0 0 12px !important; }
.kit-steps .kit-shown .kit-screen.course-task .course-stage { --below: 60px; align-items: center; justify-content: center; gap: 10px; color: #fff; }
.kit-steps .kit-shown .kit-screen.course-task .course-stage:has(.course-tries button) { --below: 150px; }
.kit-steps .course-stage canvas { --kit-board: min(var(--side) - 28px, (var(--tall) - var(--below) - 24px) * var(--kit-ratio, 1)); box-shadow: 0 0 0 3px #ffffff38, 0 8px 30px #0008; }
.kit-steps .kit-screen .course-stage :focus-visible { outline-color: #fff !important; }
.kit-steps .kit-screen.course-task .course-transport { display: flex; flex: none; justify-content: center; gap: 6px; max-width: 100%; height: auto; min-height: 44px; font-size: 14px; }
.kit-steps .kit-screen.course-task .course-transport span { min-width: 48px; text-align: right; }
.kit-steps .kit-screen.course-task .course-transport .kit-button { width: 44px; height: 44px; border: 0; border-radius: 12px; font-size: 16px; }
.kit-steps .kit-screen.course-task .course-tries { flex: none; justify-content: center; gap: 6px; max-width: 100%; font-size: 14px; }
.kit-steps .kit-screen.course-task .course-tries .kit-button { display: flex; flex-direction: column; align-items: center; justify-content: center; min-width: 44px; height: auto; min-height: 44px; padding: 3px; border: 0; }
.kit-steps .kit-screen.course-task .course-stage [aria-pressed="true"] { background: var(--view-accent); color: var(--kit-ink); }
.kit-steps .course-tries span { display: block; width: 58px; }
.kit-steps .course-tries:has(button:nth-of-type(6)) span { width: 40px; }

.kit-steps .kit-screen.course-task .course-transport .course-by-line:not(.course-icon) { width: auto; padding: 0 14px; font-size: 15px; }
.kit-steps[data-kit-layout="python"] .kit-screen.course-task .course-transport:has(.course-by-line) { gap: calc(6px - var(--tight) * 0.7px); }
.kit-steps[data-kit-layout="python"] .kit-tight .course-transport:has(.course-by-line) span { display: none; }
.kit-steps .course-variables { --variables: 132px; width: calc(var(--side) - 28px); }
.kit-steps .kit-shown .kit-screen.course-task .course-stage:has(.course-variables div) { --below: 204px; }
.kit-steps .kit-shown .kit-screen.course-task .course-stage:has(.course-variables div):has(.course-tries button) { --below: 294px; }

/* A plain program has a console in place of the board, under the task's picture. */
.kit-steps[data-kit-picture^="console"] .jp-WindowedPanel-viewport { --above: 27cqh; --beside: 38cqw; }
.kit-steps[data-kit-picture="console-figure"] .jp-WindowedPanel-viewport { --above: 48cqh; --beside: 52cqw; }
/* Line by line, the variables take the picture's room. */
.kit-steps[data-kit-picture^="console"][data-kit-layout] .jp-Notebook .jp-WindowedPanel-viewport:has(.kit-shown .course-variables div) { --above: 0px; --beside: 0px; }
.kit-steps[data-kit-picture^="console"]:has(.kit-shown .course-variables div) [data-kit-role="words"] .jp-RenderedMarkdown > h2 + img { visibility: hidden; }
.kit-steps[data-kit-picture^="console"] [data-kit-role="words"] .jp-RenderedMarkdown > h2 + img { position: fixed; inset: 12px 14px auto auto; display: block; box-sizing: border-box; width: calc(var(--side) - 28px); max-width: none; height: calc(var(--above) - 12px); max-height: none; margin: 0 !important; padding: 6px; border-radius: 14px; background: #e3edfa; object-fit: scale-down; }
.kit-steps[data-kit-picture="console-figure"] [data-kit-role="words"] .jp-RenderedMarkdown > h2 + img { padding: 12px; object-fit: contain; }
.kit-steps .kit-shown .kit-screen.course-task.course-plain .course-stage.kit-column { --console-type: 17px; top: var(--above); display: flex; flex-flow: column nowrap; gap: 8px; height: calc(var(--tall) - var(--above)); padding: 10px 14px; }
.kit-steps .course-plain .course-console { flex: 1 1 0; height: auto; min-height: 60px; }
.kit-steps .course-plain .course-variables { --variables: 38cqh; width: 100%; }
.kit-steps .kit-shown .kit-screen.course-task.course-plain .course-stage.kit-column:has(.course-alone) { --console-type: 22px; z-index: 4; top: 0; width: 100cqw; height: 100cqh; background: var(--sky); }
.kit-steps .course-stage:has(.course-alone) > :not(.course-console) { display: none !important; }
.kit-steps .kit-screen.course-task.course-plain :is(.course-transport, .course-tries) { flex-wrap: nowrap; width: auto; height: 44px; }
.kit-steps .kit-screen.course-task.course-plain .course-tries { order: -1; }
.kit-steps .kit-screen.course-task.course-plain .course-tries .kit-button { padding: 0 14px; border-radius: 12px; font-size: 15px; }
.kit-steps .kit-screen.course-task.course-plain .course-stage:has(.course-variables div) .course-tries { display: none; }

.kit-steps:not([data-kit-layout="page"]) .jp-Notebook [data-kit-role="story"].kit-shown { --words: calc(16px - var(--tight) * 0.6px); flex: 0 1 auto; min-height: 44px; padding: calc(10px - var(--tight) * 1.2px) 14px; overflow: auto; border-radius: 14px; background: var(--view-ground) !important; }
.kit-steps:not([data-kit-layout="page"]) [data-kit-role="story"] .jp-RenderedMarkdown :is(h1, h2) { font-size: 1.15em; }
.kit-steps:not([data-kit-layout="page"]) [data-kit-role="story"] .jp-RenderedMarkdown:has(> img) { display: grid; grid-template-columns: minmax(0, 1fr) auto; column-gap: 14px; }
.kit-steps:not([data-kit-layout="page"]) [data-kit-role="story"] .jp-RenderedMarkdown > * { grid-column: 1; }
.kit-steps:not([data-kit-layout="page"]) [data-kit-role="story"] .jp-RenderedMarkdown > img:first-of-type { grid-area: 1 / 2 / span 9; align-self: center; width: auto; max-width: 200px; max-height: calc(190px - var(--tight) * 16px); margin: 0 !important; background: #eef3fa; }
/* The top bar has the title. */
.kit-steps:not([data-kit-layout="page"]) [data-kit-role="story"] .jp-RenderedMarkdown h1 { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.kit-steps [data-kit-role="words"][data-course-repeated~="code"] .jp-RenderedMarkdown > pre:last-of-type { display: none; }

.kit-steps .kit-tight [data-kit-role="words"] .jp-RenderedMarkdown:has(> pre) { display: grid; grid-template-columns: minmax(0, 1fr) fit-content(50%); column-gap: 10px; }
.kit-steps .kit-tight [data-kit-role="words"] .jp-RenderedMarkdown > * { grid-column: 1; }
.kit-steps .kit-tight [data-kit-role="words"] .jp-RenderedMarkdown > pre:first-of-type { grid-area: 1 / 2 / span 9; align-self: start; }

.kit-steps .kit-shown .kit-screen.course-task { width: 100%; min-height: 0 !important; padding: 0; border: 0; background: none; box-shadow: none; color: var(--view-ink); font-family: var(--jp-ui-font-family); }
.kit-steps .kit-screen.course-task .course-side { flex-basis: 100%; gap: var(--space, 8px); }
.kit-steps .course-task .course-head { display: contents; }
.kit-steps .course-task .course-head > :not(.course-notice, .course-asleep),
.kit-steps .course-python .course-side > .course-code,
.kit-steps .course-screen :is(.course-asleep, .course-variant),
.kit-steps .course-finish .course-plate { display: none !important; }
.kit-steps .course-task :is(.course-status p, .course-slip) { max-height: none; padding: calc(8px - var(--tight) * 1px) 12px; border-radius: 12px; color: var(--kit-ink); font-size: max(14px, var(--words) - 1px); }
.kit-steps .kit-screen.course-fleet .course-status p { font-size: 15px; }
.kit-steps .course-task .course-status p { background: #e6eefb; }
.kit-steps .course-task .course-status .kit-good { background: #dcf5e3; }
.kit-steps .course-task .course-status .kit-bad { background: #fde8e8; }
.kit-steps .kit-screen.course-task .course-side .kit-button { height: 44px; padding: 0 calc(14px - var(--tight) * 1px); border: 1px solid #8492ad; border-bottom-width: 3px; border-radius: 12px; font: 700 15px var(--jp-ui-font-family); }
.kit-steps .kit-screen.course-task .course-side .course-choices .kit-button { min-width: 60px; height: 56px; padding: 0 16px; font-size: 20px; }
.kit-steps .kit-screen.course-task .course-side :is(.course-go, .space-ok) { min-width: 140px; height: calc(54px - var(--tight) * 2px); border: 0; border-bottom: 4px solid #0c5427; background: #15803d; color: #fff; font-size: 21px; }
.kit-steps .kit-screen.course-task .course-code code { min-height: 1.25em; font-size: calc(var(--words) - 1px); line-height: 1.25; }
.kit-steps .kit-screen.course-task .course-bench .course-code code { font-size: max(12px, var(--words) - 4px); }
.kit-steps .course-lines li { gap: 4px; }
.kit-steps .course-lines span { color: var(--view-faint); }
.kit-steps .course-lines button { width: 44px; min-height: min(44px, 56px - var(--tight) * 4px); border-radius: 10px; }
.kit-steps .course-lines .course-line { font-size: 15px; }
.kit-steps .course-task.course-won::after { position: fixed; z-index: 3; top: calc(var(--tall, 100cqh) / 2); right: 0; left: auto; width: var(--side, 100cqw); font-size: 72px; text-align: center; }

.kit-steps[data-kit-layout="task"] .jp-WindowedPanel-viewport { --die: max(44px, 62px - var(--tight) * 6px); --words: calc(19px - var(--tight) * 1px); }
.kit-steps .course-task .course-bench { display: flex; flex-wrap: wrap; gap: var(--space); }
.kit-steps .course-task .course-bench .space-pool { width: 100%; gap: 6px; }
.kit-steps .course-task .course-bench .space-code { flex: 1 1 150px; }
.kit-steps .course-task .space-places { max-width: calc(5 * var(--die) + 20px); }
.kit-steps .course-card .space-rack button svg { width: 100%; }

/* A mission's pieces, and under the board its code */
.kit-steps .kit-shown .kit-screen.course-task .course-stage:has(.course-mission-bar > *) { --below: 130px; }
.kit-steps .kit-shown .kit-screen.course-task .course-stage:has(.course-mission-bar pre) { --below: 170px; }
.kit-steps .kit-shown .kit-screen.course-mission .course-stage:has(.course-mission-bar) { --below: 60px; }
.kit-steps .kit-screen.course-task .course-side .kit-button.course-piece { height: 104px; padding: 6px 2px; font-size: 13px; }
.kit-steps .kit-screen.course-task.course-mission .course-transport { display: none; }
.kit-steps .kit-screen .course-shelf :focus-visible { outline-color: var(--kit-ink) !important; }

/* A fleet is placed on a grid as tall as the room allows, with the dock and the buttons beside it. */
.kit-steps .kit-shown .kit-screen.course-fleet { --tall: min(100cqh - 62px, (100cqw - 250px) * 12 / 19); }
.kit-steps .kit-screen.course-fleet .course-side { flex-flow: row wrap; align-items: center; }
.kit-steps .kit-screen.course-fleet .torpedo-placing { width: 100%; height: auto; }
.kit-steps .kit-screen.course-fleet .torpedo-harbour { justify-content: center; width: 100%; height: auto; }
.kit-steps .course-fleet .torpedo-placing canvas { --kit-board: calc(var(--tall) * var(--kit-ratio, 1)); }
.kit-steps .kit-screen.course-fleet .torpedo-side { width: 220px; height: var(--tall); }
.kit-steps .kit-screen.course-fleet .torpedo-side .jupyter-button { height: 44px; }
.kit-steps .kit-screen.course-fleet .course-status { flex: 1 1 0; min-width: 0; }
.kit-steps .kit-screen.course-fleet .course-note { width: 100%; }
.kit-steps .kit-shown .kit-screen.course-fleet:has(.course-note p) { --tall: min(100cqh - 130px, (100cqw - 250px) * 12 / 19); }

/* The editor takes the room that is left, and gives it up to a long message. */
.kit-steps .jp-Notebook [data-kit-role="answer"].kit-shown { display: flex; flex: 1 1 0; flex-direction: column; min-height: min-content; }
.kit-steps [data-kit-role="answer"].kit-shown > .jp-Cell-inputWrapper { display: flex; flex: 1 0 auto; flex-direction: column; max-height: 440px; }
.kit-steps [data-kit-role="answer"].kit-shown .jp-InputArea { position: relative; flex: 1 0 calc(5.6 * var(--words) + 16px); }
.kit-steps [data-kit-role="answer"].kit-shown .jp-InputArea-editor { position: absolute; inset: 0; }
.kit-steps [data-kit-role="answer"].kit-shown .cm-editor { height: 100%; }
.kit-steps [data-kit-role="answer"].kit-shown > .jp-Cell-outputWrapper { flex: none; min-height: 84px; margin-top: var(--space); }
.kit-steps .kit-shown.kit-busy .course-status { opacity: 0.3; transition: opacity 0s 0.3s; }

/* A long program can have the room of the words too. */
.kit-enlarge { position: absolute; top: 4px; right: 18px; display: none; width: 44px; height: 44px; border: 1px solid var(--view-edge); border-radius: 12px; background: var(--view-ground); color: var(--view-ink); font-size: 16px; cursor: pointer; }
.kit-enlarge[aria-pressed="true"], .jp-InputArea:has(.cm-line:nth-child(13)) > .kit-enlarge { display: block; }
.kit-steps:has(.kit-shown .kit-enlarge[aria-pressed="true"]) :is([data-kit-role="story"], [data-kit-role="words"] .jp-RenderedMarkdown > :not(h2, img), .kit-commands, .course-checklist) { display: none !important; }
.kit-steps [data-kit-role="answer"].kit-shown > .jp-Cell-inputWrapper:has(.kit-enlarge[aria-pressed="true"]) { max-height: none; }

/* Upright, the board is on top. */
@container (orientation: portrait) or (max-width: 900px) {
  .kit-steps:is([data-kit-layout="task"], [data-kit-layout="python"]) .jp-Notebook .jp-WindowedPanel-viewport { --side: 100cqw; --tall: calc(47cqh - var(--tight) * 2.7cqh); width: 100%; height: calc(100% - var(--tall)); margin-top: var(--tall); }
  .kit-steps[data-kit-layout="python"] .jp-Notebook .jp-WindowedPanel-viewport { --tall: calc(41cqh - var(--tight) * 1.5cqh); }
  .kit-steps[data-kit-picture="board"][data-kit-layout] .jp-Notebook .jp-WindowedPanel-viewport { --tall: calc(28cqh - var(--tight) * 2cqh); }
  .kit-steps .jp-WindowedPanel-inner { display: flow-root; }
  .kit-steps .kit-shown .kit-screen.course-task .course-stage.kit-column { --below: 0px !important; display: grid; grid-template-columns: 1fr auto 1fr; }
  .kit-steps .course-task .course-stage > * { grid-area: 1 / 2; }
  .kit-steps .kit-screen.course-task .course-transport { grid-area: 1 / 3; align-content: center; justify-self: center; width: 102px; height: auto; }
  .kit-steps .kit-screen.course-task .course-tries { grid-area: 1 / 1; justify-self: center; width: 140px; }
  .kit-steps .course-task .course-stage > .course-mission-bar { grid-area: 1 / 1; justify-self: center; max-width: 200px; }
  .kit-steps .course-task .course-stage > .course-shelf { grid-area: auto; }
  .kit-steps .course-mission-bar .course-copy { flex-wrap: wrap; }
  .kit-steps .course-tries b { width: 100%; text-align: center; }
  .kit-steps .kit-screen.course-task:not(.course-plain) .course-stage:has(.course-variables div) .course-tries { display: none; }
  .kit-steps .course-task:not(.course-plain) .course-stage > .course-variables { --variables: calc(var(--tall) - 24px); grid-area: 1 / 1; justify-self: center; width: min(220px, (100cqw - var(--tall)) / 2); }
  .kit-steps[data-kit-picture^="console"][data-kit-layout] .jp-Notebook .jp-WindowedPanel-viewport { --above: 0px; --tall: calc(36cqh - var(--tight) * 1.2cqh); }
  .kit-steps[data-kit-picture^="console"] [data-kit-role="words"] .jp-RenderedMarkdown > h2 + img { inset: 10px auto auto 10px; width: calc(var(--beside) - 10px); height: calc(var(--tall) - 20px); }
  .kit-steps .kit-shown .kit-screen.course-task.course-plain .course-stage.kit-column { --console-type: 16px; width: calc(100cqw - var(--beside)); }
  .kit-steps .kit-shown .kit-screen.course-task.course-plain .course-stage.kit-column:has(.course-variables div) { display: grid; grid-template: minmax(0, 1fr) auto / 1fr 1fr; align-items: stretch; }
  .kit-steps .course-task.course-plain .course-stage > .course-console { grid-area: 1 / 1; }
  .kit-steps .course-task.course-plain .course-stage > .course-variables { --variables: 100%; grid-area: 1 / 2; }
  .kit-steps .kit-screen.course-task.course-plain .course-transport { grid-area: 2 / 1 / 3 / 3; }
}

@media (max-width: 900px) {
  .kit-back span { display: none; }
  .kit-trail :is(.kit-back, .kit-next, .kit-tab) { padding: 0 12px; }
}

/* One screen with all the room */
.kit-steps:is([data-kit-layout="full"], [data-kit-layout="game"]) .jp-Notebook .jp-WindowedPanel-viewport { gap: 0; padding: 0; }
.kit-steps[data-kit-layout="full"] .jp-Notebook [data-kit-role="story"].kit-shown { flex: none; min-height: 0; padding: 4px var(--gap); border-radius: 0; background: none !important; }
.kit-steps[data-kit-layout="full"] .kit-shown .jp-RenderedMarkdown > :is(h2, p) { display: inline; margin-right: 0.5em !important; }
.kit-steps .jp-Notebook .kit-shown.kit-roomy { flex: 1 1 0; min-height: 0; }
.kit-steps .kit-roomy > .jp-Cell-outputWrapper { height: 100%; }
.kit-steps .kit-shown .jp-OutputArea.kit-full { height: 100%; overflow: auto; container-type: size; }
.kit-steps .kit-shown .kit-full > .jp-OutputArea-child:only-child,
.kit-steps .kit-shown .kit-full > .jp-OutputArea-child:only-child > .jp-OutputArea-output { height: 100%; }

.kit-steps [data-kit-role="code"].kit-roomy > .jp-Cell-inputWrapper { padding: 24px var(--gap); }
.kit-steps [data-kit-role="code"].kit-roomy:has(.kit-screen) > .jp-Cell-inputWrapper { display: none; }
.kit-steps [data-kit-role="code"].kit-roomy:not(:has(.kit-screen)) > .jp-Cell-outputWrapper { height: 60%; padding: 0 var(--gap); }
.kit-steps [data-kit-role="code"].kit-shown.kit-roomy .jp-OutputArea-output { margin: 0; }

/* Free play and the endless missions */
.kit-steps .kit-full .kit-screen:is(.course-editor, .course-practice) { --side: min(52cqw, 100cqh); --tall: 100cqh; --below: 44px; --die: 52px; width: 100cqw; min-height: 100cqh; padding: 8px 16px; border: 0; border-radius: 0; box-shadow: none; }
.kit-steps .kit-full .kit-screen:is(.course-editor, .course-practice) .course-stage { align-items: center; width: calc(var(--side) - 28px); }
.kit-steps .kit-full .kit-screen:is(.course-editor, .course-practice) .course-side { gap: 12px; }
.kit-steps .kit-full .kit-screen:is(.course-editor, .course-practice) .kit-button:not(.course-piece) { min-width: 44px; height: 44px; }
.kit-steps .kit-full .course-editor .space-pool { --die: 44px; }

@container (orientation: portrait) {
  .kit-steps .kit-full .kit-screen.course-card:is(.course-editor, .course-practice) { --side: 100cqw; --tall: 55cqh; }
  .kit-steps .kit-shown .kit-screen.course-fleet .torpedo-harbour > * { --tall: 290px; }
  .kit-steps .kit-shown .kit-screen.course-fleet .torpedo-harbour > :first-child { --tall: calc(100cqh - 430px); justify-content: center; width: 100%; }
}

/* Text and code, to scroll through */
.kit-steps[data-kit-layout="page"] .jp-Notebook .jp-WindowedPanel-viewport { gap: 18px; padding: 22px max(var(--gap), 50cqw - 480px) 60px; }
.kit-steps[data-kit-layout="page"] .kit-shown .jp-RenderedMarkdown > h2:not(:first-child) { margin-top: 1.1em !important; }
.kit-steps[data-kit-layout="page"] .jp-Notebook .jp-WindowedPanel-viewport:has(.kit-shown .teacher) { gap: 10px; padding: 12px max(var(--gap), 50cqw - 660px) 60px; }
.kit-steps .teacher-tables .teacher-name { width: clamp(104px, 25cqw - 180px, 170px); }
.kit-steps[data-kit-layout="page"] .kit-shown .jp-RenderedMarkdown > h1 { font-size: 2em; }
.kit-steps [data-kit-role="code"].kit-shown > .jp-Cell-inputWrapper { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 10px; }
.kit-steps [data-kit-role="code"] .kit-keys { align-self: start; margin: 0; }
.kit-steps [data-kit-role="code"].kit-shown .jp-OutputArea-output { margin-top: 10px; overflow: auto; }
.kit-steps [data-kit-role="code"] .jp-RenderedText pre { font-size: 15px; }
.kit-steps [data-kit-role="code"].kit-ran .kit-keys::after { content: "✔"; position: absolute; margin: -8px; padding: 0 5px; border-radius: 10px; background: var(--view-accent); color: var(--view-navy); }

/* The end of a lesson */
.kit-steps[data-kit-layout="finish"] .jp-Notebook .jp-WindowedPanel-viewport { padding: 16px max(var(--gap), 50cqw - 480px); background: var(--sky); }
.kit-steps[data-kit-layout="finish"] .jp-Notebook [data-kit-role="card"].kit-shown { margin-block: auto; }
.kit-steps .kit-screen.course-finish { position: static; width: 100%; padding: 0; gap: 14px; border: 0; background: none; font: 16px var(--jp-ui-font-family); }
.kit-steps .course-finish .course-banner { flex-direction: column; padding: 0 0 10px; background: none; font-size: 22px; }
.kit-steps .course-finish .course-banner h2 { font-size: 40px; }
.kit-steps .course-finish .course-medal { display: grid; place-items: center; width: 130px; height: 130px; border: 8px solid var(--view-line); border-radius: 50%; background: radial-gradient(#3d4fa3, #0d1430); }
.kit-steps .course-finish .course-medal svg { width: 96px; }
.kit-steps .course-complete .course-medal { border-color: var(--view-accent); box-shadow: 0 0 50px 8px #ffc23388; animation: kit-pop 0.9s; }
.kit-steps .course-complete::before, .kit-steps .course-complete::after { content: "★ ✦ ● ★ ✦ ▲ ★ ● ✦ ★ ▲ ✦ ★"; position: fixed; top: -50px; left: 0; width: 100%; color: var(--view-accent); font-size: 28px; text-align-last: justify; text-shadow: 40px -90px #6fe39a, -30px -170px #38c6f4, 20px -260px #ff8ad4, -45px -340px #fff; pointer-events: none; animation: kit-rain 3s ease-in; }
.kit-steps .course-complete::after { left: 3%; font-size: 18px; animation-duration: 4.2s; }
.kit-steps .course-summary .course-skills { color: #fff; }
.kit-steps .course-summary ul { gap: 8px; margin-bottom: 14px; }
.kit-steps .course-summary li button { min-height: 40px; }
.kit-steps .kit-screen.course-finish :is(.course-top, .course-onward) { justify-content: center; gap: 12px; }
.kit-steps .kit-screen.course-finish .course-top :is(.jupyter-button, .kit-button) { height: 56px; padding: 0 24px; border: 0; border-radius: 14px; font: 700 20px var(--jp-ui-font-family); }
.kit-steps .kit-screen.course-finish :focus-visible { outline-color: #38c6f4 !important; }

@media (max-height: 860px) {
  .kit-steps .course-finish .course-banner { flex-direction: row; justify-content: center; gap: 4px 24px; }
  .kit-steps .course-finish .course-medal { width: 84px; height: 84px; border-width: 6px; }
  .kit-steps .course-finish .course-medal svg { width: 62px; }
}

@keyframes kit-pop { from { scale: 0; } 60% { scale: 1.3; } }
@keyframes kit-nudge { to { translate: 5px; } }
@keyframes kit-rain { to { translate: 0 calc(100cqh + 420px); } }

@media (prefers-reduced-motion: reduce) {
  .kit-steps *, .kit-steps ::before, .kit-steps ::after { animation: none !important; }
}
`,""]),i.d(e,{},{A:s})},24(t){t.exports=function(t){var e=[];return e.toString=function(){return this.map(function(e){var i="",o=void 0!==e[5];return e[4]&&(i+="@supports (".concat(e[4],") {")),e[2]&&(i+="@media ".concat(e[2]," {")),o&&(i+="@layer".concat(e[5].length>0?" ".concat(e[5]):""," {")),i+=t(e),o&&(i+="}"),e[2]&&(i+="}"),e[4]&&(i+="}"),i}).join("")},e.i=function(t,i,o,a,r){"string"==typeof t&&(t=[[null,t,void 0]]);var s={};if(o)for(var n=0;n<this.length;n++){var p=this[n][0];null!=p&&(s[p]=!0)}for(var d=0;d<t.length;d++){var c=[].concat(t[d]);o&&s[c[0]]||(void 0!==r&&(void 0===c[5]||(c[1]="@layer".concat(c[5].length>0?" ".concat(c[5]):""," {").concat(c[1],"}")),c[5]=r),i&&(c[2]&&(c[1]="@media ".concat(c[2]," {").concat(c[1],"}")),c[2]=i),a&&(c[4]?(c[1]="@supports (".concat(c[4],") {").concat(c[1],"}"),c[4]=a):c[4]="".concat(a)),e.push(c))}},e}},23(t){t.exports=function(t){return t[1]}},15(t,e,i){i.r(e);var o=i(16),a=i.n(o),r=i(17),s=i.n(r),n=i(18),p=i.n(n),d=i(19),c=i.n(d),l=i(20),k=i.n(l),u=i(21),x=i.n(u),h=i(22),g={};g.styleTagTransform=x(),g.setAttributes=c(),g.insert=p().bind(null,"head"),g.domAPI=s(),g.insertStyleElement=k(),a()(h.A,g);let f=h.A&&h.A.locals?h.A.locals:void 0;i.d(e,{},{default:f})},16(t){var e=[];function i(t){for(var i=-1,o=0;o<e.length;o++)if(e[o].identifier===t){i=o;break}return i}function o(t,o){for(var a={},r=[],s=0;s<t.length;s++){var n=t[s],p=o.base?n[0]+o.base:n[0],d=a[p]||0,c="".concat(p," ").concat(d);a[p]=d+1;var l=i(c),k={css:n[1],media:n[2],sourceMap:n[3],supports:n[4],layer:n[5]};if(-1!==l)e[l].references++,e[l].updater(k);else{var u=function(t,e){var i=e.domAPI(e);return i.update(t),function(e){e?(e.css!==t.css||e.media!==t.media||e.sourceMap!==t.sourceMap||e.supports!==t.supports||e.layer!==t.layer)&&i.update(t=e):i.remove()}}(k,o);o.byIndex=s,e.splice(s,0,{identifier:c,updater:u,references:1})}r.push(c)}return r}t.exports=function(t,a){var r=o(t=t||[],a=a||{});return function(t){t=t||[];for(var s=0;s<r.length;s++){var n=i(r[s]);e[n].references--}for(var p=o(t,a),d=0;d<r.length;d++){var c=i(r[d]);0===e[c].references&&(e[c].updater(),e.splice(c,1))}r=p}}},18(t){var e={};t.exports=function(t,i){var o=function(t){if(void 0===e[t]){var i=document.querySelector(t);if(window.HTMLIFrameElement&&i instanceof window.HTMLIFrameElement)try{i=i.contentDocument.head}catch(t){i=null}e[t]=i}return e[t]}(t);if(!o)throw Error("Couldn't find a style target. This probably means that the value for the 'insert' parameter is invalid.");o.appendChild(i)}},20(t){t.exports=function(t){var e=document.createElement("style");return t.setAttributes(e,t.attributes),t.insert(e,t.options),e}},19(t,e,i){t.exports=function(t){var e=i.nc;e&&t.setAttribute("nonce",e)}},17(t){t.exports=function(t){if("u"<typeof document)return{update:function(){},remove:function(){}};var e=t.insertStyleElement(t);return{update:function(i){var o,a,r;o="",i.supports&&(o+="@supports (".concat(i.supports,") {")),i.media&&(o+="@media ".concat(i.media," {")),(a=void 0!==i.layer)&&(o+="@layer".concat(i.layer.length>0?" ".concat(i.layer):""," {")),o+=i.css,a&&(o+="}"),i.media&&(o+="}"),i.supports&&(o+="}"),(r=i.sourceMap)&&"u">typeof btoa&&(o+="\n/*# sourceMappingURL=data:application/json;base64,".concat(btoa(unescape(encodeURIComponent(JSON.stringify(r))))," */")),t.styleTagTransform(o,e,t.options)},remove:function(){var t;null===(t=e).parentNode||t.parentNode.removeChild(t)}}}},21(t){t.exports=function(t,e){if(e.styleSheet)e.styleSheet.cssText=t;else{for(;e.firstChild;)e.removeChild(e.firstChild);e.appendChild(document.createTextNode(t))}}}}]);