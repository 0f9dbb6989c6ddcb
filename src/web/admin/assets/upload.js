// Sends an organiser's work to the judge, which may take it a while.

import { rpc } from "./api.js";
import { ownRefusal } from "./remarks.js";
import { LONG_TIMEOUT_MS, base64 } from "./server.js";

const BYTES_PER_CHUNK = 1 << 20;
const MAX_ZIP_BYTES = 1 << 30;

/** @param {string} method @param {string} token @param {object} request @returns {Promise<any>} */
export const slowRpc = (method, token, request) => rpc(method, token, request, AbortSignal.timeout(LONG_TIMEOUT_MS));

/** Sends the file in chunks, and returns it as an `UploadedZip`. @param {string} token @param {File | undefined} file @returns {Promise<object>} */
export async function uploadZip(token, file) {
  if (!file) throw ownRefusal("zip", "form.noFile");
  if (file.size > MAX_ZIP_BYTES) throw ownRefusal("zip", "form.largeZip");
  const chunks = [];
  for (let start = 0; start < file.size; start += BYTES_PER_CHUNK) {
    const content = await contentOf("zip", file.slice(start, start + BYTES_PER_CHUNK));
    chunks.push((await slowRpc("AdminService/PutChunk", token, { content })).digest);
  }
  return { name: file.name, file: { chunks, sizeBytes: file.size } };
}

/** A browser cannot read a file that has been changed since it was chosen. @param {string} field @param {Blob} file @returns {Promise<string>} */
export const contentOf = (field, file) =>
  base64(file).catch(() => Promise.reject(ownRefusal(field, "form.chooseAgain")));

/** Takes the parts that only a reply has out of a test from ListTests. @param {any} test @returns {object} */
export const testToSend = ({ boards, puzzle, answerKey, number, ...test }) => test;
