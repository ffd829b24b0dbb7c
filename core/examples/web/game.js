// A game on the tower defence level. The pointer moves the tower's kill zone, and queries find the coins and the leaks.

import { Simulation } from "mayfly";
import { LevelObject } from "mayfly/three";
import * as THREE from "three";

const [RADIUS, LIVES] = [1.2, 10];
const sim = await Simulation.load(await (await fetch("tower-defence.level.json")).text());
const level = await LevelObject.load(sim);

const ring = new THREE.Mesh(
  new THREE.TorusGeometry(RADIUS, 0.07, 8, 48).rotateX(Math.PI / 2),
  new THREE.MeshBasicMaterial({ color: "orangered" }),
);
ring.position.set(10, 0.1, 3.5);
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(-4, 10, 6);
const scene = new THREE.Scene().add(level, ring, sun, new THREE.HemisphereLight("white", "gray"));
scene.background = new THREE.Color("#191b22");

const camera = new THREE.PerspectiveCamera(40);
const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
window.onresize = () => {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.6);
  camera.position.set(7.5, 17, 13);
  camera.lookAt(7.5, 0, -1.5);
  camera.updateProjectionMatrix();
};
window.onresize();

let [coins, lives, before] = [0, LIVES, 0];
const hasWon = () => sim.node("gate").state !== "none"; // the level opens the gate when the last wave is gone
const isOver = () => lives <= 0 || hasWon();

window.onpointermove = ({ clientX, clientY }) => {
  const pointer = new THREE.Raycaster();
  pointer.setFromCamera({ x: (2 * clientX) / innerWidth - 1, y: 1 - (2 * clientY) / innerHeight }, camera);
  pointer.ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0), -0.1), ring.position);
};
window.onpointerdown = (event) => {
  window.onpointermove(event);
  if (!isOver()) return;
  sim.restart((sim.seed + 1) >>> 0);
  [coins, lives] = [0, LIVES];
};

function play(seconds) {
  const { x, z } = ring.position;
  sim.moveNode("range", { position: [x, 0.4, z], scale: [RADIUS, RADIUS, RADIUS] });
  sim.advance(seconds);

  // A coin counts once it has flown for a while, so the ring must stay under it.
  for (const coin of sim.findInSphere([x, 1, z], RADIUS + 0.3, { layers: ["Coins"] }))
    if (sim.shape(coin).age > 0.4 && sim.kill(coin)) coins++;
  for (const enemy of sim.findInBox([12.9, 0, -1], [16, 2, 1], { layers: ["Enemies"] })) if (sim.kill(enemy)) lives--;
}

renderer.setAnimationLoop((now) => {
  if (!isOver()) play((now - before) / 1000);
  before = now;
  document.querySelector("output").textContent = `Coins: ${coins} · Lives: ${Math.max(lives, 0)}`;
  document.querySelector("span").textContent = isOver()
    ? `${lives > 0 ? "You held the road." : "They broke through."} Click to play again.`
    : "Stop them with the ring, and catch their coins.";
  level.update(camera);
  renderer.render(scene, camera);
});
