import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export function hashOf(seed: string): string {
  return bytesToHex(sha256(hexToBytes(seed)));
}

/** The first `count` shares of a lucky packet, by the rule in docs/api.md. */
export function luckyShares(seed: string, total: bigint, shareCount: number, count: number): bigint[] {
  let left = total;
  return Array.from({ length: count }, (_, i) => {
    const n = BigInt(shareCount - i);
    const h = new DataView(hmac(sha256, hexToBytes(seed), utf8ToBytes(String(i + 1))).buffer);
    const top = (2n * left + (h.getBigUint64(0) % n)) / n - 1n;
    const amount = n === 1n ? left : 1n + (h.getBigUint64(8) % top);
    left -= amount;
    return amount;
  });
}
