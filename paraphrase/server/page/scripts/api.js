// Requests to the server. Its messages come in the page's language.

import { _, language } from "./language.js";

export const server = { limits: null };

// XMLHttpRequest, because fetch cannot tell how much of an upload has gone.
export function api(method, path, body, { headers = {}, onProgress, signal, as = "json" } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const isJson = body !== undefined && !(body instanceof FormData);
    request.open(method, `/v1${path}`);
    request.responseType = "blob";
    const all = { "Accept-Language": language, ...(isJson && { "Content-Type": "application/json" }), ...headers };
    for (const [name, value] of Object.entries(all)) request.setRequestHeader(name, value);
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded, event.total);
    signal?.addEventListener("abort", () => request.abort());
    request.onabort = () => reject(new DOMException("", "AbortError"));
    request.onerror = () => reject(new Error(body instanceof FormData ? _("The files could not be sent. If you have changed or moved one since you chose it, choose it again. Otherwise check that the server is running.") : _("The server does not answer. Check that it is still running, and try again.")));
    request.onload = () => answer(request, as).then(resolve, reject);
    request.send(isJson ? JSON.stringify(body) : body);
  });
}

async function answer(request, as) {
  const { status, response } = request;
  if (status < 300 && as === "file") {
    const name = request.getResponseHeader("Content-Disposition").split("''")[1];
    return new File([response], decodeURIComponent(name));
  }
  const isJson = response?.type === "application/json";
  const content = isJson && response.size ? JSON.parse(await response.text()) : null;
  if (status < 300) return content;
  if (status === 401) dispatchEvent(new Event("signed-out"));
  const { message = _("The request failed with status {status}.", { status }), field } = content?.error ?? {};
  throw Object.assign(new Error(message), { status, field });
}

export const collections = () => api("GET", "/collections");

export const collectionPath = (name) => `/collections/${encodeURIComponent(name)}`;
