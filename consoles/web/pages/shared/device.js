// Turns off zooming and the context menu, and keeps the screen on.

export const AWAKE_ADVICE = navigator.wakeLock
  ? "This page keeps the screen on while it is in front."
  : "Keep the screen on: set Auto-Lock or Screen timeout to its longest.";

export function setUpDevice() {
  // Safari ignores the viewport's limit on zoom.
  document.addEventListener("gesturestart", (event) => event.preventDefault());
  document.addEventListener(
    "contextmenu",
    (event) => event.target.matches("input, textarea") || event.preventDefault(),
  );
  // The lock exists only with a certificate, and lapses whenever the page is hidden.
  const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("click", stayAwake, { once: true });
  stayAwake();
}
