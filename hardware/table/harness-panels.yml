options: {fontname: Helvetica, color_mode: full}
connectors:
  X2:
    type: Fuse block
    pins: [1, 2, 3, 4, NEG]
    pinlabels: ['F2, 2 A', 'F3, 2 A', 'F4, 2 A', 'F5, 2 A', GND]
    show_pincount: false
    notes: ring terminals
  LED1:
    type: Panel 1
    pins: [DIN, 5V, GND]
    pinlabels: [DIN_1, 5V_1, GND]
    show_pincount: false
    notes: 'JST SM 3-way plug

      Match the panel''s own marks'
  J2:
    type: Panels
    pins: [1, 2, 3, 4, 5]
    pinlabels: [DATA_1, DATA_2, DATA_3, DATA_4, empty]
    show_pincount: false
    notes: JST XH plug
  R5:
    type: 330 Ω
    pins: [1, 2]
    pinlabels: [DATA_1, DIN_1]
    show_pincount: false
    notes: in the lead, sleeved
  LED2:
    type: Panel 2
    pins: [DIN, 5V, GND]
    pinlabels: [DIN_2, 5V_2, GND]
    show_pincount: false
    notes: 'JST SM 3-way plug

      Match the panel''s own marks'
  R6:
    type: 330 Ω
    pins: [1, 2]
    pinlabels: [DATA_2, DIN_2]
    show_pincount: false
    notes: in the lead, sleeved
  LED3:
    type: Panel 3
    pins: [DIN, 5V, GND]
    pinlabels: [DIN_3, 5V_3, GND]
    show_pincount: false
    notes: 'JST SM 3-way plug

      Match the panel''s own marks'
  R7:
    type: 330 Ω
    pins: [1, 2]
    pinlabels: [DATA_3, DIN_3]
    show_pincount: false
    notes: in the lead, sleeved
  LED4:
    type: Panel 4
    pins: [DIN, 5V, GND]
    pinlabels: [DIN_4, 5V_4, GND]
    show_pincount: false
    notes: 'JST SM 3-way plug

      Match the panel''s own marks'
  R8:
    type: 330 Ω
    pins: [1, 2]
    pinlabels: [DATA_4, DIN_4]
    show_pincount: false
    notes: in the lead, sleeved
cables:
  W10:
    category: bundle
    gauge: 20 AWG
    length: 0.8
    colors: [RD, BK]
    show_wirecount: false
  W11:
    category: bundle
    gauge: 22 AWG
    length: 0.8
    colors: [GN]
    show_wirecount: false
  W12:
    category: bundle
    gauge: 22 AWG
    length: 0.05
    colors: [GN]
    show_wirecount: false
  W20:
    category: bundle
    gauge: 20 AWG
    length: 0.8
    colors: [RD, BK]
    show_wirecount: false
  W21:
    category: bundle
    gauge: 22 AWG
    length: 0.8
    colors: [GN]
    show_wirecount: false
  W22:
    category: bundle
    gauge: 22 AWG
    length: 0.05
    colors: [GN]
    show_wirecount: false
  W30:
    category: bundle
    gauge: 20 AWG
    length: 0.8
    colors: [RD, BK]
    show_wirecount: false
  W31:
    category: bundle
    gauge: 22 AWG
    length: 0.8
    colors: [GN]
    show_wirecount: false
  W32:
    category: bundle
    gauge: 22 AWG
    length: 0.05
    colors: [GN]
    show_wirecount: false
  W40:
    category: bundle
    gauge: 20 AWG
    length: 0.8
    colors: [RD, BK]
    show_wirecount: false
  W41:
    category: bundle
    gauge: 22 AWG
    length: 0.8
    colors: [GN]
    show_wirecount: false
  W42:
    category: bundle
    gauge: 22 AWG
    length: 0.05
    colors: [GN]
    show_wirecount: false
connections:
- - X2: [1]
  - W10: [1]
  - LED1: [5V]
- - X2: [NEG]
  - W10: [2]
  - LED1: [GND]
- - J2: [1]
  - W11: [1]
  - R5: [1]
- - R5: [2]
  - W12: [1]
  - LED1: [DIN]
- - X2: [2]
  - W20: [1]
  - LED2: [5V]
- - X2: [NEG]
  - W20: [2]
  - LED2: [GND]
- - J2: [2]
  - W21: [1]
  - R6: [1]
- - R6: [2]
  - W22: [1]
  - LED2: [DIN]
- - X2: [3]
  - W30: [1]
  - LED3: [5V]
- - X2: [NEG]
  - W30: [2]
  - LED3: [GND]
- - J2: [3]
  - W31: [1]
  - R7: [1]
- - R7: [2]
  - W32: [1]
  - LED3: [DIN]
- - X2: [4]
  - W40: [1]
  - LED4: [5V]
- - X2: [NEG]
  - W40: [2]
  - LED4: [GND]
- - J2: [4]
  - W41: [1]
  - R8: [1]
- - R8: [2]
  - W42: [1]
  - LED4: [DIN]
