// Finds the pupil's language, and says so if this browser will not do. Old browsers must read it.
(function () {
  var site = (window.torpedoEduSite = JSON.parse(document.getElementById("kit-site").textContent));

  site.recall = function (name) {
    try {
      return JSON.parse(localStorage.getItem("torpedo-edu/" + name));
    } catch (refused) {
      return null;
    }
  };

  var linked = /[?&]lang=(\w+)/.exec(location.search);
  site.language = [linked && linked[1], site.recall("language")]
    .concat(navigator.languages || navigator.language, site.languages)
    .map(function (name) {
      return String(name).split("-")[0].toLowerCase();
    })
    .filter(function (code) {
      return site.languages.indexOf(code) >= 0;
    })[0];
  document.documentElement.lang = site.language;

  /** Cover the page with a message, and perhaps one button. */
  site.obstacle = function (message, label, act) {
    var words = site.words[site.language];
    var cover = document.querySelector(".kit-obstacle") || document.createElement("div");
    cover.className = "kit-obstacle";
    cover.setAttribute("role", "alert");
    cover.innerHTML = '<img alt="" src="' + site.kit + '/icon.svg"><h1></h1>';
    cover.lastChild.textContent = words[message];
    document.body.appendChild(cover);
    if (!label) return;
    var button = cover.appendChild(document.createElement("button"));
    button.textContent = words[label];
    button.onclick = function () {
      document.body.removeChild(cover);
      if (act) act();
    };
    button.focus();
  };

  site.notLoaded = function () {
    site.obstacle("not_loaded", "again", function () {
      location.reload();
    });
  };

  if (location.protocol === "file:") return site.obstacle("no_server");
  var able = window.WebAssembly && window.DecompressionStream && window.BroadcastChannel;
  if (!able || !CSS.supports("selector(:has(a))") || !CSS.supports("container-type: size")) {
    return site.obstacle("too_old");
  }
  var script = document.createElement("script");
  script.type = "module";
  script.src = site.kit + "/page.js";
  script.onerror = site.notLoaded;
  document.head.appendChild(script);
})();
