// A file of its own, so that the bundle holds this one mode and loads it only on demand.
export { gcm } from "@noble/ciphers/aes.js";
