// Light and dark, copy buttons, and the contents list. The book reads well without any of it.

const root = document.documentElement;

try {
  if (localStorage.dojoTheme) root.dataset.theme = localStorage.dojoTheme;
} catch {
  // Some browsers keep no storage for file:// pages. The system's theme is used.
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    localStorage.dojoTheme = root.dataset.theme;
  } catch {
    // The choice then lasts for this page.
  }
}

function addCopyButton(block) {
  const code = block.querySelector("pre");
  const button = Object.assign(document.createElement("button"), { className: "copy", textContent: "Copy" });
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code); // a plain http host has no clipboard
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  block.append(button);
}

function markSection() {
  const links = [...document.querySelectorAll(".contents a")];
  const above = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1))).getBoundingClientRect().top < 160;
  const current = links.findLast(above);
  links.forEach((link) => link.classList.toggle("here", link === current));
}

addEventListener("DOMContentLoaded", () => {
  const theme = document.getElementById("theme");
  theme.hidden = false;
  theme.addEventListener("click", switchTheme);
  document.querySelectorAll(".highlight").forEach(addCopyButton);
  const contents = document.querySelector(".contents details");
  if (contents) contents.open = matchMedia("(min-width: 1040px)").matches;
  const menu = document.querySelector(".menu");
  addEventListener("click", (event) => menu.contains(event.target) || (menu.open = false));
  addEventListener("scroll", markSection, { passive: true });
});
