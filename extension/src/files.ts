/** Files that leave the page or come into it, and the line that says how that went. */

import { button, element, icon } from "./dom";

/** More than any file of work, so that Python still names the limit. */
const MOST_READ = 5_000_000; // bytes

export interface Download {
  name: string;
  text: string;
}

export function download({ name, text }: Download): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `take` gets the file's name, and its content in base64. */
export function chooseFile(take: (file: { file: string; content: string }) => void): void {
  document.querySelector(".kit-file")?.remove();
  // Safari forgets a picker that is not in the page.
  const picker = document.body.appendChild(element("input", "kit-file"));
  Object.assign(picker, { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    const [file, reader] = [picker.files?.[0], new FileReader()];
    if (!file) return;
    reader.onloadend = () => {
      picker.remove();
      take({ file: file.name, content: (reader.result as string | null)?.split(",")[1] ?? "" });
    };
    reader.readAsDataURL(file.slice(0, MOST_READ));
  });
  picker.click();
}

/** Over whatever screen shows, until somebody types or there is other news. No words close it. */
export function tell(words = "", close = ""): void {
  document.querySelector(".kit-told")?.remove();
  if (!words) return;
  const shut = button("kit-told-close", () => tell(), icon("times"));
  shut.setAttribute("aria-label", close);
  const strip = element("div", "kit-told", element("span", "", words), shut);
  strip.setAttribute("role", "alert");
  document.body.append(strip);
  addEventListener("input", () => strip.remove(), { once: true });
}
