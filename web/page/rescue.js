// A browser may keep the page but drop some of its files, which a newer server no longer has. Nothing is drawn
// then, and sync/update.js never runs. So this imports nothing, and has an address that every build answers.

async function rescue() {
  const build = (await fetch("/healthz", { cache: "no-store" })).headers.get("Tractor-Build");
  const thisBuild = document.querySelector("meta[name=tractor-build]")?.getAttribute("content");
  if (!build || build === thisBuild || sessionStorage.getItem(`moved-to:${build}`)) return;
  await (await fetch("/", { cache: "reload" })).text();
  if (customElements.get("tractor-app")) return;
  sessionStorage.setItem(`moved-to:${build}`, "yes");
  location.replace(`/build/${build}/${location.hash}`);
}

const watch = setInterval(() => {
  if (customElements.get("tractor-app")) clearInterval(watch);
  else rescue().catch(() => {});
}, 2000);
