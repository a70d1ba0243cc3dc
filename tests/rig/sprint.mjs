// Runs the commonest Thumb instructions several times faster than rp2040js, for as long as they
// touch only RAM and flash. Anything else is left to rp2040js. The cycle counts are the same as
// its own, which test_circuitpython.py checks.
const RAM = 0x20000000;
const FLASH = 0x10000000;
const FLASH_SIZE = 2 << 20;
const WORD = 4;

export function makeSprint(chip) {
  const { mcu } = chip;
  const { core } = mcu;
  const r = new Int32Array(core.registers.buffer);
  const [ram, flash] = [mcu.sram, mcu.flash];
  const [ram16, ram32] = [new Uint16Array(ram.buffer), new Int32Array(ram.buffer)];
  const [flash16, flash32] = [new Uint16Array(flash.buffer), new Int32Array(flash.buffer)];
  const RAM_SIZE = ram.length;
  const inRam = (address) => address >= RAM && address < RAM + RAM_SIZE;
  const inFlash = (address) => address >= FLASH && address < FLASH + FLASH_SIZE;

  function load(address, size) {
    if (address >= RAM) {
      const at = address - RAM;
      return size === WORD ? ram32[at >> 2] : size === 2 ? ram16[at >> 1] : ram[at];
    }
    const at = address - FLASH;
    chip.readFlashLine(at >> 3);
    return size === WORD ? flash32[at >> 2] : size === 2 ? flash16[at >> 1] : flash[at];
  }

  // Returns the cycles spent, having stopped at or after `budget`, or before what it cannot do.
  return function sprint(budget) {
    let { N: n, Z: z, C: c, V: v } = core;
    let pc = r[15];
    let spent = 0;
    running: while (spent < budget && (pc & 1) === 0 && (inRam(pc) || inFlash(pc))) {
      const op = load(pc, 2);
      const low = op & 7;
      const mid = (op >> 3) & 7;
      const high = (op >> 8) & 7;
      const imm5 = (op >> 6) & 31;
      let next = pc + 2;
      let cycles = 1;
      // Decoding sets these, for the shared code below: a result, a sum, or a memory access.
      let target = -1;
      let result = 0;
      let logical = false;
      let left = 0, right = 0, sign = 0;
      let address = 0, size = 0, storing = false;
      switch (op >> 11) {
        case 0: // LSLS
          if (imm5) c = ((r[mid] >>> (32 - imm5)) & 1) === 1;
          (result = r[mid] << imm5), (target = low), (logical = true);
          break;
        case 1: // LSRS
        case 2: // ASRS
          if (!imm5) break running;
          c = ((r[mid] >> (imm5 - 1)) & 1) === 1;
          result = op & 0x800 ? (r[mid] >>> imm5) | 0 : r[mid] >> imm5;
          (target = low), (logical = true);
          break;
        case 3: // ADDS, SUBS
          (left = r[mid]), (right = op & 0x400 ? imm5 & 7 : r[imm5 & 7]);
          (sign = op & 0x200 ? -1 : 1), (target = low);
          break;
        case 4: // MOVS
          (result = op & 255), (target = high), (logical = true);
          break;
        case 5: // CMP
        case 6: // ADDS
        case 7: // SUBS
          (left = r[high]), (right = op & 255), (sign = op & 0x800 ? -1 : 1);
          if (op >> 11 !== 5) target = high;
          break;
        case 8: {
          const from = (op >> 3) & 15;
          const to = ((op >> 4) & 8) | low;
          switch (imm5) {
            case 0: (result = r[low] & r[mid]), (target = low), (logical = true); break;
            case 1: (result = r[low] ^ r[mid]), (target = low), (logical = true); break;
            case 8: (result = r[low] & r[mid]), (logical = true); break;
            case 9: (right = r[mid]), (sign = -1), (target = low); break;
            case 10: (left = r[low]), (right = r[mid]), (sign = -1); break;
            case 12: (result = r[low] | r[mid]), (target = low), (logical = true); break;
            case 13: (result = Math.imul(r[low], r[mid])), (target = low), (logical = true); break;
            case 14: (result = r[low] & ~r[mid]), (target = low), (logical = true); break;
            case 16: case 17: case 18: case 19: // ADD
            case 24: case 25: case 26: case 27: // MOV
              if (from === 15 || to === 13 || to === 15) break running;
              r[to] = imm5 < 24 ? r[to] + r[from] : r[from];
              break;
            case 28: case 29: // BX
            case 30: case 31: // BLX
              if (from === 15 || low || r[from] < 0) break running;
              (next = r[from] & ~1), (cycles = 2);
              if (op & 0x80) r[14] = pc + 3;
              break;
            default:
              break running;
          }
          break;
        }
        case 9: // LDR literal
          (address = ((pc + 4) & ~3) + ((op & 255) << 2)), (size = WORD), (target = high);
          break;
        case 10: // loads and stores by register, but not the signed ones
        case 11: {
          const form = (op >> 9) & 3;
          if (form === 3) break running;
          (address = (r[mid] + r[imm5 & 7]) | 0), (size = WORD >> form);
          (storing = !(op & 0x800)), (target = low);
          break;
        }
        case 12: case 13: case 14: case 15: case 16: case 17: // the same by offset
          size = op < 0x7000 ? WORD : op < 0x8000 ? 1 : 2;
          (address = (r[mid] + imm5 * size) | 0), (storing = !(op & 0x800)), (target = low);
          break;
        case 18: // the same on the stack
        case 19:
          (address = r[13] + ((op & 255) << 2)), (size = WORD);
          (storing = !(op & 0x800)), (target = high);
          break;
        case 21: // ADD from SP
          r[high] = r[13] + ((op & 255) << 2);
          break;
        case 22:
        case 23: {
          let top = (r[13] - RAM) >> 2;
          if (top < 16 || top > ram32.length - 16) break running;
          if (op >> 8 === 0xb0) r[13] += (op & 0x80 ? -4 : 4) * (op & 127);
          else if (op >> 7 === 0x165) r[low] = r[mid] & (op & 0x40 ? 0xff : 0xffff);
          else if (op >> 9 === 0x5a) { // PUSH
            if (op & 0x100) ram32[--top] = r[14];
            for (let i = 7; i >= 0; i--) if (op & (1 << i)) (ram32[--top] = r[i]), cycles++;
            r[13] = RAM + 4 * top;
          } else if (op >> 9 === 0x5e && !core.IPSR) { // POP, unless it may end a handler
            for (let i = 0; i < 8; i++) if (op & (1 << i)) (r[i] = ram32[top++]), cycles++;
            if (op & 0x100) (next = ram32[top++] & ~1), (cycles += 2);
            r[13] = RAM + 4 * top;
          } else break running;
          break;
        }
        case 26: // B on a condition
        case 27: {
          let holds;
          switch ((op >> 9) & 7) {
            case 0: holds = z; break;
            case 1: holds = c; break;
            case 2: holds = n; break;
            case 3: holds = v; break;
            case 4: holds = c && !z; break;
            case 5: holds = n === v; break;
            case 6: holds = n === v && !z; break;
            default: break running;
          }
          if (holds === !(op & 0x100)) (next = pc + 4 + ((op << 24) >> 23)), (cycles = 2);
          break;
        }
        case 28: // B
          (next = pc + 4 + ((op << 21) >> 20)), (cycles = 2);
          break;
        case 30: { // BL, within 4 MiB
          const second = load(pc + 2, 2);
          if (second >> 11 !== 31) break running;
          (r[14] = pc + 5), (cycles = 3);
          next = pc + 4 + (((op << 21) >> 9) | ((second & 0x7ff) << 1));
          break;
        }
        default:
          break running;
      }
      if (size) {
        if (address & (size - 1) || !(inRam(address) || (!storing && inFlash(address)))) break;
        const at = address - RAM;
        if (!storing) r[target] = load(address, size);
        else if (size === WORD) ram32[at >> 2] = r[target];
        else if (size === 2) ram16[at >> 1] = r[target];
        else ram[at] = r[target];
        cycles = 2;
      } else if (logical || sign) {
        if (sign > 0) {
          result = (left + right) | 0;
          (c = result >>> 0 < left >>> 0), (v = (~(left ^ right) & (left ^ result)) < 0);
        } else if (sign < 0) {
          result = (left - right) | 0;
          (c = left >>> 0 >= right >>> 0), (v = ((left ^ right) & (left ^ result)) < 0);
        }
        (n = result < 0), (z = result === 0);
        if (target >= 0) r[target] = result;
      }
      spent += cycles + chip.stall;
      chip.stall = 0;
      pc = next;
    }
    r[15] = pc;
    (core.N = n), (core.Z = z), (core.C = c), (core.V = v);
    return spent;
  };
}
