format: 1
horizon: 10
step_name: week
variables:
  soil_moisture: [dry, damp, soaked]
  crop: [seed, sprout, mature, ripe]
  pests: bool
  cash: {range: [0, 20]}
  weather: [sunny, cloudy, rain]
start: {soil_moisture: damp, crop: sprout, cash: 5}
actions:
  irrigate: {effects: {soil_moisture: up(soil_moisture)}}
  spray_pesticide: {when: cash > 0, effects: {pests: {false: 0.8, pests: rest}}}
  fertilize: {effects: {crop: up(crop)}}
  harvest: {when: crop == ripe, effects: {crop: seed}}
  rest_field: {}
rewards:
  profit: [{if: harvest, reward: 10, label: selling the crop}]
  water_bill: [{if: irrigate, reward: -1}]
  crop_loss: [{if: pests, reward: -3, label: losing plants to insects}]
