
// The server answers when it has a newer page than this one, or now and then with nothing.
(async function follow() {
  const problem = document.getElementById("problem");
  let edition = root.dataset.edition, asked = root.dataset.theme;
  const wording = page => page.querySelector("main").dataset.wording, spoken = wording(document);
  for (;;) {
    try {
      const answer = await fetch(`/next?after=${edition}`);
      if (answer.status === 204) continue;
      if (!answer.ok) throw new Error(answer.statusText);
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      const next = page.documentElement.dataset;
      edition = root.dataset.edition = next.edition;
      const main = document.querySelector("main"), state = page.querySelector("main").classList;
      main.classList.toggle("redrawing", state.contains("redrawing"));
      problem.innerHTML = page.getElementById("problem").innerHTML;
      // A server that has just started, or has met only mistakes, has no figure to put in place of this one.
      const figure = page.getElementById("figure").innerHTML;
      if (!figure || (state.contains("redrawing") && svg)) continue;
      // The controls keep their state from save to save, so only a fresh page can give them other words.
      if (wording(page) !== spoken) return location.reload();
      document.getElementById("sliders").dataset.sliders = page.getElementById("sliders").dataset.sliders;
      main.classList.toggle("still", state.contains("still"));
      if (next.theme !== asked) theme.value = asked = next.theme;
      document.title = page.title;
      for (const id of ["figure", "results"]) {
        document.getElementById(id).innerHTML = page.getElementById(id).innerHTML;
      }
      attach();
    } catch {
      problem.textContent = "`lobshot watch` has stopped, so this page is no longer kept up to date.";
      document.querySelector("main").classList.remove("redrawing");
      edition = "";
      await new Promise(resume => setTimeout(resume, 1000));
    }
  }
})();
