"use strict";(self.rspackChunktorpedo_edu_view=self.rspackChunktorpedo_edu_view||[]).push([[266],{477(t,e,i){var a=i(601),n=i.n(a),r=i(314),o=(i.n(r))()(n());o.push([t.id,`/* The top bar, and the window under it. The colours are those of pictures/palette.py. */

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

header.kit-top button:hover,
header.kit-top [aria-pressed="true"] {
  background-color: var(--view-line);
}

header.kit-top .kit-stop i {
  color: #ff8a8a;
}

header.kit-top button.kit-who {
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
`,""]),i.d(e,{},{A:o})},370(t,e,i){var a=i(601),n=i.n(a),r=i(314),o=(i.n(r))()(n());o.push([t.id,`/* The screen that asks who is here, and the home screen. */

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
  width: 84px;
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
  font-size: 18px;
}

.kit-continue {
  flex: none;
  width: min(60%, 520px);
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
  --across: 6;

  display: flex;
  flex-direction: column;
  grid-area: map;
  padding: 14px 12px 4px;
  border-radius: 24px;
  box-shadow: 0 4px 0 var(--view-edge);
}

.kit-map-title {
  display: flex;
  align-items: baseline;
  justify-content: space-between;
  padding: 0 12px;
}

.kit-map h2 {
  font-size: 22px;
}

.kit-map ol {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(var(--across), minmax(0, 1fr));
  align-content: space-evenly;
  list-style: none;
}

.kit-map li {
  --orbit: clamp(72px, 7vw, 96px);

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
  gap: 6px;
  width: 100%;
  padding: 6px 2px;
  --round: 16px;
  font-size: 15px;
  overflow-wrap: anywhere;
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
  background: radial-gradient(circle at 50% 0, #cdeafb 9px, transparent 10px) 0 54px / 18px 100% repeat-x,
    linear-gradient(#cdeafb 54px, #38c6f4 0) #cdeafb;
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

.kit-pips .kit-pip-tried {
  border: 2px solid #fff;
}

.kit-pips .kit-pip-solved {
  background: #4cc26b;
}

.kit-pips .kit-pip-star {
  background: var(--view-accent);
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

  .kit-tile-words b,
  .kit-games b {
    font-size: 17px;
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
    font-size: 14px;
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

  .kit-tile-words b:is(.kit-more *) {
    font-size: 15px;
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
`,""]),i.d(e,{},{A:o})},646(t,e,i){var a=i(601),n=i.n(a),r=i(314),o=i.n(r),p=i(477),s=i(370),d=i(984),l=o()(n());l.i(p.A),l.i(s.A),l.i(d.A),l.push([t.id,`
`,""]),i.d(e,{},{A:l})},984(t,e,i){var a=i(601),n=i.n(a),r=i(314),o=(i.n(r))()(n());o.push([t.id,`/* The inside of a lesson or a page. */
`,""]),i.d(e,{},{A:o})},314(t){t.exports=function(t){var e=[];return e.toString=function(){return this.map(function(e){var i="",a=void 0!==e[5];return e[4]&&(i+="@supports (".concat(e[4],") {")),e[2]&&(i+="@media ".concat(e[2]," {")),a&&(i+="@layer".concat(e[5].length>0?" ".concat(e[5]):""," {")),i+=t(e),a&&(i+="}"),e[2]&&(i+="}"),e[4]&&(i+="}"),i}).join("")},e.i=function(t,i,a,n,r){"string"==typeof t&&(t=[[null,t,void 0]]);var o={};if(a)for(var p=0;p<this.length;p++){var s=this[p][0];null!=s&&(o[s]=!0)}for(var d=0;d<t.length;d++){var l=[].concat(t[d]);a&&o[l[0]]||(void 0!==r&&(void 0===l[5]||(l[1]="@layer".concat(l[5].length>0?" ".concat(l[5]):""," {").concat(l[1],"}")),l[5]=r),i&&(l[2]&&(l[1]="@media ".concat(l[2]," {").concat(l[1],"}")),l[2]=i),n&&(l[4]?(l[1]="@supports (".concat(l[4],") {").concat(l[1],"}"),l[4]=n):l[4]="".concat(n)),e.push(l))}},e}},601(t){t.exports=function(t){return t[1]}},665(t,e,i){i.r(e);var a=i(72),n=i.n(a),r=i(825),o=i.n(r),p=i(659),s=i.n(p),d=i(56),l=i.n(d),c=i(540),f=i.n(c),x=i(113),g=i.n(x),u=i(646),k={};k.styleTagTransform=g(),k.setAttributes=l(),k.insert=s().bind(null,"head"),k.domAPI=o(),k.insertStyleElement=f(),n()(u.A,k);let m=u.A&&u.A.locals?u.A.locals:void 0;i.d(e,{},{default:m})},72(t){var e=[];function i(t){for(var i=-1,a=0;a<e.length;a++)if(e[a].identifier===t){i=a;break}return i}function a(t,a){for(var n={},r=[],o=0;o<t.length;o++){var p=t[o],s=a.base?p[0]+a.base:p[0],d=n[s]||0,l="".concat(s," ").concat(d);n[s]=d+1;var c=i(l),f={css:p[1],media:p[2],sourceMap:p[3],supports:p[4],layer:p[5]};if(-1!==c)e[c].references++,e[c].updater(f);else{var x=function(t,e){var i=e.domAPI(e);return i.update(t),function(e){e?(e.css!==t.css||e.media!==t.media||e.sourceMap!==t.sourceMap||e.supports!==t.supports||e.layer!==t.layer)&&i.update(t=e):i.remove()}}(f,a);a.byIndex=o,e.splice(o,0,{identifier:l,updater:x,references:1})}r.push(l)}return r}t.exports=function(t,n){var r=a(t=t||[],n=n||{});return function(t){t=t||[];for(var o=0;o<r.length;o++){var p=i(r[o]);e[p].references--}for(var s=a(t,n),d=0;d<r.length;d++){var l=i(r[d]);0===e[l].references&&(e[l].updater(),e.splice(l,1))}r=s}}},659(t){var e={};t.exports=function(t,i){var a=function(t){if(void 0===e[t]){var i=document.querySelector(t);if(window.HTMLIFrameElement&&i instanceof window.HTMLIFrameElement)try{i=i.contentDocument.head}catch(t){i=null}e[t]=i}return e[t]}(t);if(!a)throw Error("Couldn't find a style target. This probably means that the value for the 'insert' parameter is invalid.");a.appendChild(i)}},540(t){t.exports=function(t){var e=document.createElement("style");return t.setAttributes(e,t.attributes),t.insert(e,t.options),e}},56(t,e,i){t.exports=function(t){var e=i.nc;e&&t.setAttribute("nonce",e)}},825(t){t.exports=function(t){if("u"<typeof document)return{update:function(){},remove:function(){}};var e=t.insertStyleElement(t);return{update:function(i){var a,n,r;a="",i.supports&&(a+="@supports (".concat(i.supports,") {")),i.media&&(a+="@media ".concat(i.media," {")),(n=void 0!==i.layer)&&(a+="@layer".concat(i.layer.length>0?" ".concat(i.layer):""," {")),a+=i.css,n&&(a+="}"),i.media&&(a+="}"),i.supports&&(a+="}"),(r=i.sourceMap)&&"u">typeof btoa&&(a+="\n/*# sourceMappingURL=data:application/json;base64,".concat(btoa(unescape(encodeURIComponent(JSON.stringify(r))))," */")),t.styleTagTransform(a,e,t.options)},remove:function(){var t;null===(t=e).parentNode||t.parentNode.removeChild(t)}}}},113(t){t.exports=function(t,e){if(e.styleSheet)e.styleSheet.cssText=t;else{for(;e.firstChild;)e.removeChild(e.firstChild);e.appendChild(document.createTextNode(t))}}}}]);