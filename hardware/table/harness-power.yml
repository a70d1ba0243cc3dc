options: {fontname: Helvetica, color_mode: full}
connectors:
  X1:
    type: Inlet
    pins: [POS, NEG]
    pinlabels: [centre, sleeve]
    show_pincount: false
    notes: DC jack for the supply PS1
  F1:
    type: 5 A
    pins: [1, 2]
    pinlabels: [5V_IN, 5V]
    show_pincount: false
    notes: in an in-line blade holder
  X2:
    type: Fuse block
    pins: [POS, 5, NEG]
    pinlabels: [5V, 'F6, 1 A', GND]
    show_pincount: false
    notes: ring terminals
  C1:
    type: 1000 µF
    pins: [1, 2]
    pinlabels: [+, '- (stripe)']
    show_pincount: false
    notes: legs soldered and sleeved
  J1:
    type: Power
    pins: [1, 2]
    pinlabels: [5V_BOARD, GND]
    show_pincount: false
    notes: JST XH plug
cables:
  W1:
    category: bundle
    gauge: 18 AWG
    length: 0.1
    colors: [RD]
    show_wirecount: false
  W2:
    category: bundle
    gauge: 18 AWG
    length: 0.15
    colors: [RD]
    show_wirecount: false
  W3:
    category: bundle
    gauge: 18 AWG
    length: 0.25
    colors: [BK]
    show_wirecount: false
  W4:
    category: bundle
    gauge: 18 AWG
    length: 0.1
    colors: [RD, BK]
    show_wirecount: false
  W5:
    category: bundle
    gauge: 22 AWG
    length: 0.3
    colors: [RD, BK]
    show_wirecount: false
connections:
- - X1: [POS]
  - W1: [1]
  - F1: [1]
- - F1: [2]
  - W2: [1]
  - X2: [POS]
- - X1: [NEG]
  - W3: [1]
  - X2: [NEG]
- - X2: [POS]
  - W4: [1]
  - C1: [1]
- - X2: [NEG]
  - W4: [2]
  - C1: [2]
- - X2: [5]
  - W5: [1]
  - J1: [1]
- - X2: [NEG]
  - W5: [2]
  - J1: [2]
