# Delivery drones that fly crossing routes from launch pads. Lengths are in metres; z is height.

max_gap: 2s       # poses further apart than this are not joined
hysteresis: 0.5   # how far past its limits a pair must get for an encounter to end

models:
  drone:
    match: "drone-*"
    shape: {type: cylinder, radius: 0.45, length: 0.25}   # the disc that the rotors sweep
    margin: 5       # kept from anything that no rule is about, such as a mast
    max_speed: 30   # anything faster is a jump in the data, not a motion

# The first rule that fits a pair wins.
rules:
  - {between: [drone, pad], ignore: true}   # landing is no incident
  # Two drones are near when they are within both limits at once. The limits stay upright
  # however the drones lean. A warning comes when they would be near within 5 s.
  - between: [drone, drone]
    near: &limits {horizontal: 10, vertical: 3}
    warn: {ahead: 5s, within: *limits}

obstacles:
  pad-1-west: {class: pad, shape: {type: box, size: [54, 40, 0.2], position: [-55, -55, 0.1]}}
  pad-1-east: {class: pad, shape: {type: box, size: [54, 40, 0.2], position: [55, -55, 0.1]}}
  mast-1: {class: mast, shape: {type: box, size: [1.5, 1.5, 45], position: [0, -80, 22.5]}}
  school-1:   # a no-fly zone: to enter it is a breach
    class: no-fly
    solid: false
    shape: {type: prism, top: 60, position: [0, 0, 0],
            outline: [[48, 80], [72, 80], [72, 58], [94, 58], [94, 96], [48, 96]]}
  airspace:   # a fence: to leave it is a breach
    class: fence
    keep_in: true
    shape: {type: prism, top: 70,
            outline: [[-105, -95], [105, -95], [105, 102], [-70, 102], [-105, 67]]}
