// Serves one whole version of the site from the cache. A new one waits until the page asks for it.
import { precacheAndRoute, type PrecacheEntry } from "workbox-precaching";

/** web/tools/offline.ts puts it in front of this script. */
declare const SITE_FILES: PrecacheEntry[];
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

// A learning platform may add its own parameters to the address.
precacheAndRoute(SITE_FILES, { ignoreURLParametersMatching: [/./] });
addEventListener("activate", () => void clients.claim());
addEventListener("message", () => void skipWaiting());
