/** The city's paint and light. Colours stay in sRGB, as in the library's own pictures. */

import { CURL_GLSL } from "./curl";

export const TOWN_VERTEX = /* glsl */ `
  ${CURL_GLSL}
  uniform float uPixel;
  attribute vec4 paint;
  attribute vec4 edges;
  centroid varying vec3 vPlace;
  varying float vPixel;
  flat varying vec3 vNormal;
  flat varying vec4 vPaint;
  flat varying vec4 vEdges;

  void main() {
    vec4 curled = curl(position);
    gl_Position = projectionMatrix * viewMatrix * vec4(curled.xyz, 1.0);
    vPixel = uPixel * gl_Position.w * curled.w;
    vPlace = position;
    vNormal = normal;
    vPaint = vec4(paint.rgb / 255.0, paint.a);
    vEdges = edges;
  }
`;

const SURFACES = /* glsl */ `
  const float LAMP = 1.0, GROUND = 2.0, ROOF = 3.0, WALL = 4.0, CROSSING = 5.0;
  const vec3 LAMPLIGHT = vec3(1.0, 0.84, 0.48);

  /** 1 below the limit and 0 above it, with a pixel between. */
  float below(float value, float limit) {
    return clamp((limit - value) / vPixel + 0.5, 0.0, 1.0);
  }

  /** How far it is to the nearest edge of this tile that is of that sort. */
  float toEdge(vec4 gaps, float sort) {
    vec4 those = mix(vec4(1.0), gaps, equal(vEdges, vec4(sort)));
    return min(min(those.x, those.y), min(those.z, those.w));
  }

  vec3 top(vec3 colour) {
    vec2 within = fract(vPlace.xz);
    vec4 gaps = vec4(within.y, 1.0 - within.x, 1.0 - within.y, within.x);
    float toDrop = toEdge(gaps, 1.0), toWall = toEdge(gaps, 2.0), toMiddle = toEdge(gaps, 3.0);
    if (vPaint.a == ROOF) {
      vec3 parapet = mix(colour, vec3(1.0), 0.45);
      colour = mix(colour * (1.0 - 0.17 * below(toDrop, 0.2)), parapet, below(toDrop, 0.11));
    } else {
      float along = abs((vEdges.x == 3.0 || vEdges.z == 3.0 ? within.x : within.y) - 0.5);
      float paint = vPaint.a == CROSSING
        ? below(along, 0.3) * below(abs(fract(toMiddle * 3.5 + 0.5) - 0.5) / 3.5, 0.07)
        : below(along, 0.25) * below(toMiddle, 0.045);
      // Little light gets down to a street, and the player must see it.
      colour = mix(mix(colour, vec3(0.8), 0.22), vec3(0.98, 0.94, 0.8), paint);
      colour = mix(colour, vec3(0.88, 0.85, 0.82), below(toWall, 0.15));
    }
    float nook = max(1.0 - 2.0 * toWall, 0.0);
    float seam = below(min(min(gaps.x, gaps.y), min(gaps.z, gaps.w)), 0.012);
    return colour * (1.0 - 0.26 * nook * nook) * (1.0 - 0.07 * seam * below(vPixel, 0.05));
  }

  vec3 wall(vec3 colour) {
    if (vPlace.y < 0.0) return vec3(0.42, 0.38, 0.44) * (1.0 + 0.5 * vPlace.y);
    float cornice = vEdges.x * below(1.0 - fract(vPlace.y), 0.1);
    return mix(colour, vec3(1.0), 0.3 * cornice) * min(0.8 + 0.07 * vPlace.y, 1.0);
  }
`;

/** Stripes for sight and dots for the field, so that neither is told by colour alone. */
const OVERLAYS = /* glsl */ `
  uniform highp sampler3D uCubes;
  uniform vec2 uOverlays;

  vec3 overlaid(vec3 colour) {
    vec3 air = vPlace + 0.2 * vNormal - vec3(uQuarter.x, 0.0, uQuarter.y);
    vec2 known = uOverlays * texture(uCubes, air.xzy / vec3(textureSize(uCubes, 0))).rg * step(0.0, air.y);
    float isNear = smoothstep(0.16, 0.06, vPixel), bright = dot(colour, vec3(0.33));
    if (known.x > 0.0) {
      float stripe = below(abs(fract(2.0 * (vPlace.x + vPlace.y + vPlace.z)) - 0.5) / 3.0, 0.04);
      vec3 tint = mix(vec3(1.0, 0.88, 0.26), vec3(0.96, 0.62, 0.1), stripe * isNear);
      return mix(colour, tint * (0.8 + 0.3 * bright + 0.12 * vNormal.y), 0.5 + 0.06 * uNight + 0.15 * stripe * isNear);
    } else if (known.y > 0.0) {
      float age = min(known.y * 255.0 / 150.0, 1.0);
      vec2 face = abs(vNormal.y) > 0.5 ? vPlace.xz : vec2(vPlace.x + vPlace.z, vPlace.y);
      float spot = below(length(fract(2.0 * face) - 0.5) / 2.0, 0.05 + 0.09 * age);
      vec3 tint = mix(vec3(0.56, 0.36, 1.0), vec3(0.98, 0.2, 0.32), age);
      return mix(colour, tint * (0.62 + 0.6 * bright), 0.52 + 0.36 * spot * isNear);
    }
    return colour;
  }
`;

/** How far a point lies outside the hole through which the intruder shows. See also sightlines.ts. */
const HOLE = /* glsl */ `
  uniform vec3 uHero;
  uniform vec3 uToEye;
  uniform float uHole;

  float toHole() {
    vec2 column = floor(vPlace.xz - 0.12 * vNormal.xz) + 0.5;
    bool isInFront = dot(column - uHero.xz, normalize(uToEye.xz)) > 0.25;
    bool isAbove = vPlace.y > floor(uHero.y) + 0.02;
    return uHole > 0.0 && isInFront && isAbove ? length(cross(vPlace - uHero, uToEye)) - uHole : 1e3;
  }
`;

export const TOWN_FRAGMENT = /* glsl */ `
  uniform sampler2D uShade;
  /** The part of the map that the shade covers, and the part that is drawn in detail. */
  uniform vec4 uShaded;
  uniform vec4 uQuarter;
  uniform float uCeiling;
  uniform float uHaze;
  uniform float uNight;
  centroid varying vec3 vPlace;
  varying float vPixel;
  flat varying vec3 vNormal;
  flat varying vec4 vPaint;
  flat varying vec4 vEdges;
  ${SURFACES}
  ${OVERLAYS}
  ${HOLE}

  vec3 lit(vec3 colour) {
    vec2 outside = vPlace.xz + 0.6 * vNormal.xz * uShaded.z / float(textureSize(uShade, 0).x);
    float depth = uCeiling * texture(uShade, (outside - uShaded.xy) / uShaded.zw).r - max(vPlace.y, 0.0);
    float sun = max(dot(vNormal, vec3(-0.8, 1.0, 0.85)), 0.0) * smoothstep(0.16, 0.02, depth);
    float sky = (1.0 - 0.035 * clamp(depth, 0.0, 4.0)) * (1.0 + 0.06 * vNormal.x);
    vec3 day = sky * vec3(0.66, 0.67, 0.79) + sun * vec3(0.42, 0.35, 0.19);
    // At night the streets light the walls from below.
    float streets = max(1.0 - 0.42 * abs(vPlace.y), 0.0) * (vPaint.a == ROOF ? 0.1 : 1.0);
    vec3 night = sky * vec3(0.27, 0.26, 0.47) + sun * vec3(0.24, 0.22, 0.27)
      + streets * streets * vec3(0.8, 0.5, 0.16) * (1.0 - 0.7 * uOverlays.x);
    return colour * mix(day, night, uNight);
  }

  vec3 lamp() {
    return mix(vec3(0.56, 0.7, 0.86), LAMPLIGHT, uNight);
  }

  void main() {
    float kind = vPaint.a;
    vec3 colour = kind == WALL ? wall(vPaint.rgb) : kind >= GROUND ? top(vPaint.rgb) : vPaint.rgb;
    #ifdef FAR
      vec2 within = vPlace.xz - 0.01 * vNormal.xz - uQuarter.xy;
      if (all(greaterThan(within, vec2(0.0))) && all(lessThan(within, uQuarter.zw))) discard;
      // Too far for the real windows: a pane on each unit of wall, and their average beyond that.
      vec3 unit = vPlace - 0.5 * vNormal;
      vec2 across = abs(fract(vec2(abs(vNormal.x) > 0.5 ? unit.z : unit.x, unit.y)) - 0.5);
      float blur = smoothstep(0.3, 0.8, vPixel);
      float pane = float(kind == WALL && vPlace.y > 0.0) * mix(below(max(across.x, across.y), 0.24), 0.23, blur);
      float isLit = mix(step(0.8, fract(437.5 * sin(dot(floor(unit), vec3(1.29, 7.82, 3.77))))), 0.2, blur);
      colour = mix(lit(colour), mix(lit(vec3(0.2, 0.27, 0.38)), lamp(), isLit), pane);
      colour = mix(colour, mix(vec3(0.88, 0.89, 0.91), vec3(0.1, 0.09, 0.2), uNight), uHaze);
    #else
      float rim = toHole();
      if (rim < 0.0) discard;
      colour = kind == LAMP ? lamp() : lit(colour);
      if (uOverlays != vec2(0.0)) colour = overlaid(colour);
      colour = mix(colour, vec3(1.0), 0.85 * below(rim, 0.06));
    #endif
    gl_FragColor = vec4(colour, 1.0);
  }
`;

/** For anything else that lies on the map. */
export const PLAIN_VERTEX = /* glsl */ `
  ${CURL_GLSL}
  varying vec3 vPlace;

  void main() {
    vPlace = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * viewMatrix * vec4(curl(vPlace).xyz, 1.0);
  }
`;

/** The solid inside of buildings, where the hole lays it bare. */
export const SECTION_FRAGMENT = /* glsl */ `
  uniform sampler2D uHeights;
  uniform vec4 uQuarter;
  uniform float uNight;
  varying vec3 vPlace;

  void main() {
    vec2 share = (vPlace.xz - uQuarter.xy) / uQuarter.zw;
    if (share != clamp(share, 0.0, 1.0) || texture(uHeights, share).r < vPlace.y + 0.2) discard;
    float hatch = step(0.75, fract(3.0 * (vPlace.x - vPlace.z)));
    gl_FragColor = vec4(vec3(0.25, 0.23, 0.3) * (1.0 + 0.2 * hatch) * (1.0 - 0.55 * uNight), 1.0);
  }
`;

/** Round a planet's city lies sea. Under a flat one lies its shadow. */
export const SURROUNDINGS_FRAGMENT = /* glsl */ `
  uniform vec2 uMap;
  uniform float uNight;
  uniform float uRound;
  varying vec3 vPlace;

  void main() {
    float offshore = length(vPlace.xz - clamp(vPlace.xz, vec2(0.0), uMap));
    #ifdef SEA
      vec3 sea = mix(vec3(0.2, 0.5, 0.7), vec3(0.45, 0.8, 0.8), 1.0 / (1.0 + 0.4 * offshore));
      sea += 0.3 * smoothstep(0.9, 1.0, cos(3.0 * offshore)) / (1.0 + offshore);
      gl_FragColor = vec4(sea * mix(vec3(1.0), vec3(0.24, 0.28, 0.46), uNight), uRound * uRound);
    #else
      float near = max(1.0 - offshore / (0.1 * max(uMap.x, uMap.y)), 0.0);
      gl_FragColor = vec4(0.1, 0.07, 0.16, 0.3 * near * near * near * (1.0 - uRound));
    #endif
  }
`;
