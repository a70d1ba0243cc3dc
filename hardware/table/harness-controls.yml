options: {fontname: Helvetica, color_mode: full}
connectors:
  J3:
    type: Left
    pins: [1, 2, 3, 4]
    pinlabels: [LEFT_SW, GND, 5V_BOARD, GND]
    show_pincount: false
    notes: JST XH plug
  SW1:
    type: Left
    pins: [1, 2]
    pinlabels: ['NO', COM]
    show_pincount: false
    notes: push-on terminals
  DS1:
    type: Left lamp
    pins: [1, 2]
    pinlabels: [+, '-']
    show_pincount: false
    notes: push-on terminals
  J4:
    type: Right
    pins: [1, 2, 3, 4]
    pinlabels: [RIGHT_SW, GND, 5V_BOARD, GND]
    show_pincount: false
    notes: JST XH plug
  SW2:
    type: Right
    pins: [1, 2]
    pinlabels: ['NO', COM]
    show_pincount: false
    notes: push-on terminals
  DS2:
    type: Right lamp
    pins: [1, 2]
    pinlabels: [+, '-']
    show_pincount: false
    notes: push-on terminals
  J5:
    type: Peek
    pins: [1, 2, 3, 4, 5, 6]
    pinlabels: [PEEK_LEFT_A, GND, empty, empty, PEEK_RIGHT_A, GND]
    show_pincount: false
    notes: JST XH plug
  D2:
    type: Peek left
    pins: [1, 2]
    pinlabels: [long leg, short leg]
    show_pincount: false
    notes: 2-way jumper socket
  D3:
    type: Peek right
    pins: [1, 2]
    pinlabels: [long leg, short leg]
    show_pincount: false
    notes: 2-way jumper socket
  J6:
    type: Service
    pins: [1, 2, 3]
    pinlabels: [SERVICE_SW, GND, PIEZO_A]
    show_pincount: false
    notes: JST XH plug
  SW3:
    type: Service
    pins: [1, 2]
    pinlabels: ['NO', COM]
    show_pincount: false
    notes: push-on terminals
  BZ1:
    type: Piezo
    pins: [1, 2]
    pinlabels: [+, '-']
    show_pincount: false
    notes: 2-way jumper socket
cables:
  W6:
    category: bundle
    gauge: 22 AWG
    length: 0.8
    colors: [YE, BK, RD, BK]
    show_wirecount: false
  W7:
    category: bundle
    gauge: 22 AWG
    length: 0.8
    colors: [BU, BK, RD, BK]
    show_wirecount: false
  W8:
    category: bundle
    gauge: 22 AWG
    length: 0.4
    colors: [YE, BK, BU, BK]
    show_wirecount: false
  W9:
    category: bundle
    gauge: 22 AWG
    length: 0.4
    colors: [WH, BK, GN, BK]
    show_wirecount: false
connections:
- - J3: [1]
  - W6: [1]
  - SW1: [1]
- - J3: [2]
  - W6: [2]
  - SW1: [2]
- - J3: [3]
  - W6: [3]
  - DS1: [1]
- - J3: [4]
  - W6: [4]
  - DS1: [2]
- - J4: [1]
  - W7: [1]
  - SW2: [1]
- - J4: [2]
  - W7: [2]
  - SW2: [2]
- - J4: [3]
  - W7: [3]
  - DS2: [1]
- - J4: [4]
  - W7: [4]
  - DS2: [2]
- - J5: [1]
  - W8: [1]
  - D2: [1]
- - J5: [2]
  - W8: [2]
  - D2: [2]
- - J5: [5]
  - W8: [3]
  - D3: [1]
- - J5: [6]
  - W8: [4]
  - D3: [2]
- - J6: [1]
  - W9: [1]
  - SW3: [1]
- - J6: [2]
  - W9: [2]
  - SW3: [2]
- - J6: [3]
  - W9: [3]
  - BZ1: [1]
- - J6: [2]
  - W9: [4]
  - BZ1: [2]
