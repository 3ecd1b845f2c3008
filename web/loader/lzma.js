// Unpacks the program as it arrives. The format is .lzma, with the settings that cmd/build/lzma uses.

// Where each model begins among the probabilities.
const IS_COPY = 0;
const IS_RECENT = 12;
const IS_LONG = 24;
const IS_OLDER = 36;
const SLOTS = 72;
const SPECIAL = SLOTS + 4 * 64;
const ALIGN = SPECIAL + 128;
const LENGTH_SIZE = 2 + 8 + 8 + 256;
const NEW_LENGTH = ALIGN + 16;
const RECENT_LENGTH = NEW_LENGTH + LENGTH_SIZE;
const LITERALS = RECENT_LENGTH + LENGTH_SIZE;

/** The first byte of the file, which says that a literal is predicted from the 8 bits before it. */
const SETTINGS = 8;
/** The bytes before the first symbol, and the most that one symbol can take. */
const HEADER = 18;
const LONGEST_SYMBOL = 32;
/** States from this one on follow a copy. */
const AFTER_COPY = 7;
const SIGN = 1 << 31;

export class Unpacker {
  /** The file, of which `received` bytes have come. */
  packed;
  #received = 0;
  #read = 0;
  #out = new Uint8Array(0);
  #written = 0;
  #chances = new Uint16Array(LITERALS + (0x300 << 8)).fill(1024);
  /** The range coder's span and code, as unsigned numbers in 32 signed bits, which engines keep unboxed. */
  #coder = new Int32Array([-1, 0]);
  #state = 0;
  #recent = new Int32Array(4);

  /** @param {number} size That of the file. */
  constructor(size) {
    this.packed = new Uint8Array(size);
  }

  /** The part of the file that has come. */
  get progress() {
    return this.#received / this.packed.length;
  }

  /**
   * Takes the next bytes of the file, and returns those of the data that follow from them.
   * @param {Uint8Array} chunk
   */
  add(chunk) {
    this.packed.set(chunk, this.#received);
    this.#received += chunk.length;
    if (this.#read === 0 && this.#received >= HEADER) {
      if (this.packed[0] !== SETTINGS) {
        throw new Error("the file is not the program");
      }
      const header = new DataView(this.packed.buffer);
      this.#out = new Uint8Array(header.getUint32(5, true));
      this.#coder[1] = header.getInt32(HEADER - 4);
      this.#read = HEADER;
    }
    const from = this.#written;
    const safe = this.#received - (this.progress === 1 ? 0 : LONGEST_SYMBOL);
    while (this.#written < this.#out.length && this.#read <= safe) {
      this.#symbol();
    }
    return this.#out.subarray(from, this.#written);
  }

  #symbol() {
    const [out, recent, state] = [this.#out, this.#recent, this.#state];
    if (this.#bit(IS_COPY + state) === 0) {
      out[this.#written] = this.#literal();
      this.#written++;
      this.#state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      return;
    }
    let length = 1;
    if (this.#bit(IS_RECENT + state) === 0) {
      length = this.#length(NEW_LENGTH);
      this.#remember(3, this.#distance(length));
      this.#state = state < AFTER_COPY ? 7 : 10;
    } else {
      let i = 0;
      while (i < 3 && this.#bit(IS_OLDER + 12 * i + state) === 1) {
        i++;
      }
      this.#remember(i, recent[i]);
      if (i > 0 || this.#bit(IS_LONG + state) === 1) {
        length = this.#length(RECENT_LENGTH);
      }
      this.#state = state >= AFTER_COPY ? 11 : length > 1 ? 8 : 9;
    }
    const back = recent[0] + 1;
    const end = this.#written + length;
    for (let at = this.#written; at < end; at++) {
      out[at] = out[at - back];
    }
    this.#written = end;
  }

  /**
   * Makes a distance the most recent, in place of the one at an index.
   * @param {number} index
   * @param {number} distance
   */
  #remember(index, distance) {
    for (let i = index; i > 0; i--) {
      this.#recent[i] = this.#recent[i - 1];
    }
    this.#recent[0] = distance;
  }

  #literal() {
    const at = this.#written;
    const model = LITERALS + 0x300 * (at > 0 ? this.#out[at - 1] : 0);
    // After a copy, the byte that would have continued it helps until the first bit that differs.
    let agrees = this.#state >= AFTER_COPY ? 0x100 : 0;
    let expected = agrees && this.#out[at - 1 - this.#recent[0]];
    let value = 1;
    while (value < 0x100) {
      expected <<= 1;
      const bit = this.#bit(model + agrees + (expected & agrees) + value);
      value = (value << 1) | bit;
      agrees &= ~(expected ^ (bit << 8));
    }
    return value & 0xff;
  }

  /** @param {number} model */
  #length(model) {
    if (this.#bit(model) === 0) {
      return 2 + this.#tree(model + 2, 3);
    }
    return this.#bit(model + 1) === 0 ? 10 + this.#tree(model + 10, 3) : 18 + this.#tree(model + 18, 8);
  }

  /** @param {number} length */
  #distance(length) {
    const slot = this.#tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) {
      return slot;
    }
    const rest = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << rest;
    return base + (slot < 14 ? this.#reversedTree(SPECIAL + base - slot, rest) : (this.#plainBits(rest - 4) << 4) + this.#reversedTree(ALIGN, 4));
  }

  /**
   * Reads n bits from the top, each predicted from those before it.
   * @param {number} model
   * @param {number} n
   */
  #tree(model, n) {
    let node = 1;
    while (node < 1 << n) {
      node = (node << 1) | this.#bit(model + node);
    }
    return node - (1 << n);
  }

  /**
   * @param {number} model
   * @param {number} n
   */
  #reversedTree(model, n) {
    let value = 0;
    for (let bits = this.#tree(model, n), i = 0; i < n; i++, bits >>= 1) {
      value = (value << 1) | (bits & 1);
    }
    return value;
  }

  /** @param {number} n */
  #plainBits(n) {
    let value = 0;
    for (let i = 0; i < n; i++) {
      const half = this.#coder[0] >>> 1;
      value = (value << 1) | this.#split(half, half << 1);
    }
    return value;
  }

  /** @param {number} index */
  #bit(index) {
    const chance = this.#chances[index];
    const span = this.#coder[0];
    const bit = this.#split(Math.imul(span >>> 11, chance), span);
    this.#chances[index] = chance + ((((bit - 1) & 2017) + 31 - chance) >> 5); // A 32nd of the way to 2048, or to 0.
    return bit;
  }

  /**
   * Returns on which side of a bound the code lies, and narrows the span to that side. No branch depends on the bit.
   * @param {number} bound
   * @param {number} whole
   */
  #split(bound, whole) {
    const coder = this.#coder;
    const bit = +((coder[1] ^ SIGN) >= (bound ^ SIGN));
    let span = (bound + (-bit & (whole - bound - bound))) | 0;
    let code = (coder[1] - (-bit & bound)) | 0;
    if (span >>> 24 === 0) {
      span <<= 8;
      code = (code << 8) | this.packed[this.#read++];
    }
    coder[0] = span;
    coder[1] = code;
    return bit;
  }
}
