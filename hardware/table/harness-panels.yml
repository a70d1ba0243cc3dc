options: {fontname: Helvetica, color_mode: full}
connectors:
  X1:
    type: Supply adapter
    pins: [POS, NEG]
    pinlabels: [INLET, GND]
    show_pincount: false
    notes: 'Barrel socket, sleeved onto the supply''s plug

      POS is the centre pin'
  J1:
    type: POWER IN
    pins: [1, 2]
    pinlabels: [INLET, GND]
    show_pincount: false
    notes: Molex Mini-Fit Jr plug
  J2:
    type: PANEL 1
    pins: [1, 2, 3]
    pinlabels: [5V_1, GND, DIN_1]
    show_pincount: false
    notes: JST VH plug
  LED1:
    type: Panel 1
    pins: [5V, DIN, GND]
    pinlabels: [5V_1, DIN_1, GND]
    show_pincount: false
    notes: 'JST SM plug

      Match the panel''s own marks'
  J3:
    type: PANEL 2
    pins: [1, 2, 3]
    pinlabels: [5V_2, GND, DIN_2]
    show_pincount: false
    notes: JST VH plug
  LED2:
    type: Panel 2
    pins: [5V, DIN, GND]
    pinlabels: [5V_2, DIN_2, GND]
    show_pincount: false
    notes: 'JST SM plug

      Match the panel''s own marks'
  J4:
    type: PANEL 3
    pins: [1, 2, 3]
    pinlabels: [5V_3, GND, DIN_3]
    show_pincount: false
    notes: JST VH plug
  LED3:
    type: Panel 3
    pins: [5V, DIN, GND]
    pinlabels: [5V_3, DIN_3, GND]
    show_pincount: false
    notes: 'JST SM plug

      Match the panel''s own marks'
  J5:
    type: PANEL 4
    pins: [1, 2, 3]
    pinlabels: [5V_4, GND, DIN_4]
    show_pincount: false
    notes: JST VH plug
  LED4:
    type: Panel 4
    pins: [5V, DIN, GND]
    pinlabels: [5V_4, DIN_4, GND]
    show_pincount: false
    notes: 'JST SM plug

      Match the panel''s own marks'
cables:
  W1:
    category: bundle
    gauge: 18 AWG
    length: 0.25
    colors: [RD, BK]
    show_wirecount: false
  W2:
    category: bundle
    gauge: 22 AWG
    length: 1.0
    colors: [RD, BK, GN]
    show_wirecount: false
  W3:
    category: bundle
    gauge: 22 AWG
    length: 1.0
    colors: [RD, BK, GN]
    show_wirecount: false
  W4:
    category: bundle
    gauge: 22 AWG
    length: 1.0
    colors: [RD, BK, GN]
    show_wirecount: false
  W5:
    category: bundle
    gauge: 22 AWG
    length: 1.0
    colors: [RD, BK, GN]
    show_wirecount: false
connections:
- - X1: [POS]
  - W1: [1]
  - J1: [1]
- - X1: [NEG]
  - W1: [2]
  - J1: [2]
- - J2: [1]
  - W2: [1]
  - LED1: [5V]
- - J2: [2]
  - W2: [2]
  - LED1: [GND]
- - J2: [3]
  - W2: [3]
  - LED1: [DIN]
- - J3: [1]
  - W3: [1]
  - LED2: [5V]
- - J3: [2]
  - W3: [2]
  - LED2: [GND]
- - J3: [3]
  - W3: [3]
  - LED2: [DIN]
- - J4: [1]
  - W4: [1]
  - LED3: [5V]
- - J4: [2]
  - W4: [2]
  - LED3: [GND]
- - J4: [3]
  - W4: [3]
  - LED3: [DIN]
- - J5: [1]
  - W5: [1]
  - LED4: [5V]
- - J5: [2]
  - W5: [2]
  - LED4: [GND]
- - J5: [3]
  - W5: [3]
  - LED4: [DIN]
