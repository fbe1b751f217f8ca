// A daytime sky, haze, sunlight and shadows.
import {
  BackSide,
  type Camera,
  Color,
  DirectionalLight,
  Float32BufferAttribute,
  Fog,
  Group,
  HemisphereLight,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { farthest } from "./camera";

const haze = new Color(0xd6e4ea);
const zenith = new Color(0x4f97e0);
const towardsSun = new Vector3(0.5, 0.66, -0.62).normalize();
/** Metres: how far shadows fall on each side of the player. */
const shadowReach = 36;

function buildSky(): Mesh {
  const dome = new SphereGeometry(0.9 * farthest, 16, 32);
  const normals = dome.getAttribute("normal");
  const colours = Array.from({ length: normals.count }, (_, i) =>
    haze
      .clone()
      .lerp(zenith, MathUtils.clamp(normals.getY(i) * 3, 0, 1) ** 0.6)
      .toArray(),
  );
  dome.setAttribute("color", new Float32BufferAttribute(colours.flat(), 3));
  const sky = new Mesh(
    dome,
    new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false }),
  );
  // Drawn last, it costs only the pixels that nothing else has covered.
  sky.renderOrder = 1;
  return sky;
}

export class Daylight {
  readonly root = new Group();
  readonly fog = new Fog(haze, 40, 260);
  private readonly sky = buildSky();
  private readonly sun = new DirectionalLight(0xffe6c0, 3.1);

  constructor(shadowMapSize: number) {
    const { shadow } = this.sun;
    this.sun.castShadow = true;
    shadow.mapSize.setScalar(shadowMapSize);
    shadow.normalBias = 0.05;
    shadow.bias = -0.0002;
    shadow.camera.left = shadow.camera.bottom = -shadowReach;
    shadow.camera.right = shadow.camera.top = shadowReach;
    shadow.camera.far = 6 * shadowReach;
    this.root.add(
      this.sky,
      this.sun,
      this.sun.target,
      new HemisphereLight(0xc6daff, 0xd9c8a4, 2.3),
    );
  }

  update(camera: Camera, focus: Vector3): void {
    this.sky.position.copy(camera.position);
    this.aimSun(focus);
  }

  /** Moving the shadow map by whole texels keeps the edges of shadows from crawling. */
  private aimSun(focus: Vector3): void {
    const texel = (2 * shadowReach) / this.sun.shadow.mapSize.x;
    const facing = this.sun.shadow.camera.quaternion;
    this.sun.target.position
      .copy(focus)
      .applyQuaternion(new Quaternion().copy(facing).invert())
      .divideScalar(texel)
      .round()
      .multiplyScalar(texel)
      .applyQuaternion(facing);
    this.sun.position.copy(this.sun.target.position).addScaledVector(towardsSun, 3 * shadowReach);
  }
}
