// A DS3231's registers on the I2C bus. It keeps the time that it is given, but does not tick.
import { GPIOPinState } from 'rp2040js';

const SDA = 20;
const SCL = 21;
const ADDRESS = 0x68;
const STATUS = 0x0f;
const OSCILLATOR_STOPPED = 0x80;

export function unsetDs3231() {
  const registers = new Uint8Array(0x13);
  registers[STATUS] = OSCILLATOR_STOPPED;
  return registers;
}

// CircuitPython probes for a device by toggling the pins itself, so that is answered too.
function acknowledgeProbes(sda, scl) {
  const high = (pin) => pin.value !== GPIOPinState.Low;
  let bits = [];
  sda.addListener(() => {
    if (high(scl) && !high(sda)) bits = [];
  });
  scl.addListener((level, before) => {
    if (before === GPIOPinState.Low) bits.push(high(sda) ? 1 : 0);
    else if (level === GPIOPinState.Low) {
      const called = bits.length === 8 && parseInt(bits.join(''), 2) >> 1 === ADDRESS;
      sda.setInputValue(!called);
    }
  });
}

export function attachDs3231(mcu, registers) {
  const [bus] = mcu.i2c;
  acknowledgeProbes(mcu.gpio[SDA], mcu.gpio[SCL]);
  let pointer = 0;
  let addressed = false;
  bus.onConnect = (address) => {
    addressed = false;
    bus.completeConnect(address === ADDRESS);
  };
  bus.onWriteByte = (value) => {
    if (addressed) registers[pointer++] = value;
    else pointer = value;
    addressed = true;
    bus.completeWrite(true);
  };
  bus.onReadByte = () => bus.completeRead(registers[pointer++ % registers.length]);
}
