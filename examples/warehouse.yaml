# A warehouse floor with robots, forklifts and people. Lengths are in metres, and z is up.

max_gap: 2s       # poses further apart than this are not joined
hysteresis: 0.1   # how far past its threshold a pair must get for an encounter to end

# The first model whose `match` fits a body's id gives it its shape. A vehicle drives along
# its own x axis, and its pose is on the floor, so each shape is raised by half its height.
models:
  amr: &amr
    match: "amr-*"
    class: robot          # what the rules call it
    shape: {type: box, size: [1.1, 0.75, 0.35], position: [0, 0, 0.175]}
    margin: 0.15          # the room it needs at rest
    reaction_time: 100ms  # these two add its stopping distance to the threshold
    deceleration: 4
    hold: 5s              # if it falls silent, it is taken to stand still for this long
    hold_when: still      # but only if it was at rest
    max_speed: 4          # anything faster is a jump in the data, not a motion

  # A robot under a shelf says so in its poses' `model` column.
  amr-loaded:
    <<: *amr
    match: []
    shape: {type: box, size: [1.1, 1.0, 1.5], position: [0, 0, 0.75]}

  forklift:
    match: "forklift-*"
    shape:
      type: compound
      parts:
        - {type: box, size: [1.4, 1.1, 1.9], position: [-0.6, 0, 0.95]}    # cab
        - {type: box, size: [0.1, 0.8, 2.4], position: [0.15, 0, 1.2]}     # mast
        - {type: box, size: [1.1, 0.12, 0.06], position: [0.75, 0.3, 0.1]}   # forks
        - {type: box, size: [1.1, 0.12, 0.06], position: [0.75, -0.3, 0.1]}
    margin: 0.2
    reaction_time: 200ms
    deceleration: 5
    hold: 5s
    hold_when: still
    max_speed: 6

  person:
    match: "*"
    shape: {type: capsule, radius: 0.25, from: [0, 0, 0.25], to: [0, 0, 1.5]}
    max_speed: 6

# The first rule that fits a pair wins. With none, the threshold starts from the two margins.
rules:
  - {between: [robot, charger], in: chargers, ignore: true}   # docking is no incident
  - {between: [person, person], ignore: true}
  - {between: [person, rack], ignore: true}                   # picking is their job
  - {between: [person, "*"], near: 0.5, warn: 2s}             # vehicles give people more room
  - {between: ["*", "*"], warn: 1s}                           # warn this long before a contact

zones:
  chargers: {shape: {type: box, size: [84.2, 2.6, 1], position: [45, -3, 0.4]}}

obstacles:
  charger-1: {class: charger, shape: {type: box, size: [0.8, 0.4, 0.9], position: [13, -4, 0.45]}}
  charger-2: {class: charger, shape: {type: box, size: [0.8, 0.4, 0.9], position: [15, -4, 0.45]}}
  charger-3: {class: charger, shape: {type: box, size: [0.8, 0.4, 0.9], position: [17, -4, 0.45]}}
  charger-4: {class: charger, shape: {type: box, size: [0.8, 0.4, 0.9], position: [43, -4, 0.45]}}
  charger-5: {class: charger, shape: {type: box, size: [0.8, 0.4, 0.9], position: [45, -4, 0.45]}}
  charger-6: {class: charger, shape: {type: box, size: [0.8, 0.4, 0.9], position: [47, -4, 0.45]}}
  charger-7: {class: charger, shape: {type: box, size: [0.8, 0.4, 0.9], position: [73, -4, 0.45]}}
  charger-8: {class: charger, shape: {type: box, size: [0.8, 0.4, 0.9], position: [75, -4, 0.45]}}
  charger-9: {class: charger, shape: {type: box, size: [0.8, 0.4, 0.9], position: [77, -4, 0.45]}}
  rack-1-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 2.6, 1.3]}}
  rack-1-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 2.6, 1.3]}}
  rack-1-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 2.6, 1.3]}}
  rack-2-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 6.3, 1.3]}}
  rack-2-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 6.3, 1.3]}}
  rack-2-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 6.3, 1.3]}}
  rack-3-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 10, 1.3]}}
  rack-3-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 10, 1.3]}}
  rack-3-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 10, 1.3]}}
  rack-4-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 15.2, 1.3]}}
  rack-4-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 15.2, 1.3]}}
  rack-4-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 15.2, 1.3]}}
  rack-5-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 18.9, 1.3]}}
  rack-5-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 18.9, 1.3]}}
  rack-5-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 18.9, 1.3]}}
  rack-6-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 22.6, 1.3]}}
  rack-6-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 22.6, 1.3]}}
  rack-6-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 22.6, 1.3]}}
  rack-7-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 27.8, 1.3]}}
  rack-7-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 27.8, 1.3]}}
  rack-7-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 27.8, 1.3]}}
  rack-8-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 31.5, 1.3]}}
  rack-8-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 31.5, 1.3]}}
  rack-8-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 31.5, 1.3]}}
  rack-9-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 35.2, 1.3]}}
  rack-9-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 35.2, 1.3]}}
  rack-9-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 35.2, 1.3]}}
  rack-10-1: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [15, 40.4, 1.3]}}
  rack-10-2: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [45, 40.4, 1.3]}}
  rack-10-3: {class: rack, shape: {type: box, size: [24.2, 2, 2.6], position: [75, 40.4, 1.3]}}
