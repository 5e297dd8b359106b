import type { Page } from '@playwright/test';

/** Milliseconds from the key going down. */
export interface Latency {
  /** Until the page has changed and is laid out. */
  ready: number;
  /** Until the next frame after that has been drawn, which includes waiting for the display's beat. */
  painted: number;
}

/** Presses a real key and waits, inside the page, until each selector's content has changed. */
export async function timeKey(page: Page, key: string, selectors: string[]): Promise<Latency> {
  const watch = await page.evaluateHandle((watched) => {
    const read = (selector: string): string =>
      [...document.querySelectorAll<HTMLElement>(selector)]
        .map((element) => element.dataset.painted ?? element.textContent)
        .join();
    const before = watched.map(read);
    let pressedAt = Number.NaN;
    addEventListener('keydown', (event) => (pressedAt = event.timeStamp), { capture: true, once: true });
    const latency = new Promise<{ ready: number; painted: number }>((resolve, reject) => {
      const giveUp = setTimeout(() => reject(new Error(`${watched} did not change.`)), 10_000);
      const observer = new MutationObserver(() => {
        if (watched.some((selector, index) => read(selector) === before[index])) return;
        observer.disconnect();
        clearTimeout(giveUp);
        document.body.getBoundingClientRect();
        const ready = performance.now() - pressedAt;
        // A message posted during a frame arrives when that frame is done.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve({ ready, painted: performance.now() - pressedAt });
        requestAnimationFrame(() => port2.postMessage(null));
      });
      observer.observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
        attributeFilter: ['data-painted'],
      });
    });
    return { latency };
  }, selectors);
  await page.keyboard.press(key);
  return watch.evaluate(({ latency }) => latency).finally(() => watch.dispose());
}
