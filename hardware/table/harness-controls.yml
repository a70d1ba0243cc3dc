options: {fontname: Helvetica, color_mode: full}
connectors:
  J6:
    type: LEFT
    pins: [1, 2, 3, 4]
    pinlabels: [LEFT_SW, GND, 5V_BOARD, GND]
    show_pincount: false
    notes: 'JST XH plug

      One wire a pin: branch a

      shared ground at the far end'
  SW1:
    type: Left
    pins: ['NO', COM]
    pinlabels: [LEFT_SW, GND]
    show_pincount: false
    notes: Push-on terminals
  DS1:
    type: Left lamp
    pins: [POS, NEG]
    pinlabels: [5V_BOARD, GND]
    show_pincount: false
    notes: Push-on terminals
  J7:
    type: RIGHT
    pins: [1, 2, 3, 4]
    pinlabels: [RIGHT_SW, GND, 5V_BOARD, GND]
    show_pincount: false
    notes: 'JST XH plug

      One wire a pin: branch a

      shared ground at the far end'
  SW2:
    type: Right
    pins: ['NO', COM]
    pinlabels: [RIGHT_SW, GND]
    show_pincount: false
    notes: Push-on terminals
  DS2:
    type: Right lamp
    pins: [POS, NEG]
    pinlabels: [5V_BOARD, GND]
    show_pincount: false
    notes: Push-on terminals
  J8:
    type: PEEK
    pins: [1, 2, 3, 4]
    pinlabels: [PEEK_LEFT_A, GND, empty, PEEK_RIGHT_A]
    show_pincount: false
    notes: 'JST XH plug

      One wire a pin: branch a

      shared ground at the far end'
  D2:
    type: Peek left
    pins: [A, K]
    pinlabels: [PEEK_LEFT_A, GND]
    show_pincount: false
    notes: 'Soldered and sleeved

      A is the long leg'
  D3:
    type: Peek right
    pins: [A, K]
    pinlabels: [PEEK_RIGHT_A, GND]
    show_pincount: false
    notes: 'Soldered and sleeved

      A is the long leg'
  J9:
    type: SERVICE
    pins: [1, 2, 3, 4]
    pinlabels: [SERVICE_SW, GND, empty, PIEZO_A]
    show_pincount: false
    notes: 'JST XH plug

      One wire a pin: branch a

      shared ground at the far end'
  SW3:
    type: Service
    pins: ['NO', COM]
    pinlabels: [SERVICE_SW, GND]
    show_pincount: false
    notes: Push-on terminals
  BZ1:
    type: Piezo
    pins: [1, 2]
    pinlabels: [PIEZO_A, GND]
    show_pincount: false
    notes: Soldered and sleeved
cables:
  W6:
    category: bundle
    gauge: 22 AWG
    length: 1.0
    colors: [YE, BK, RD, BK]
    show_wirecount: false
  W7:
    category: bundle
    gauge: 22 AWG
    length: 1.0
    colors: [YE, BK, RD, BK]
    show_wirecount: false
  W8:
    category: bundle
    gauge: 22 AWG
    length: 0.5
    colors: [YE, BK, BK, GN]
    show_wirecount: false
  W9:
    category: bundle
    gauge: 22 AWG
    length: 0.3
    colors: [YE, BK, BK, GN]
    show_wirecount: false
connections:
- - J6: [1]
  - W6: [1]
  - SW1: ['NO']
- - J6: [2]
  - W6: [2]
  - SW1: [COM]
- - J6: [3]
  - W6: [3]
  - DS1: [POS]
- - J6: [4]
  - W6: [4]
  - DS1: [NEG]
- - J7: [1]
  - W7: [1]
  - SW2: ['NO']
- - J7: [2]
  - W7: [2]
  - SW2: [COM]
- - J7: [3]
  - W7: [3]
  - DS2: [POS]
- - J7: [4]
  - W7: [4]
  - DS2: [NEG]
- - J8: [1]
  - W8: [1]
  - D2: [A]
- - J8: [2]
  - W8: [2]
  - D2: [K]
- - J8: [2]
  - W8: [3]
  - D3: [K]
- - J8: [4]
  - W8: [4]
  - D3: [A]
- - J9: [1]
  - W9: [1]
  - SW3: ['NO']
- - J9: [2]
  - W9: [2]
  - SW3: [COM]
- - J9: [2]
  - W9: [3]
  - BZ1: [2]
- - J9: [4]
  - W9: [4]
  - BZ1: [1]
