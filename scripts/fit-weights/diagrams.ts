import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { formalGeoCases, partsOfFormalGeo } from '../../bench/formalgeo/cases.ts';
import { annotationsOf } from '../../bench/vision/annotation.ts';
import { diagramCases } from '../../bench/vision/data.ts';
import { fittingDiagrams } from '../../bench/vision/unseen.ts';
import type { AnswerKey } from '../../src/core/grading/value.ts';
import type { Formalization } from '../../src/core/problem/formalization.ts';
import type { Comparable } from '../../src/core/similarity/similarity.ts';
import { type Observation, observe } from '../../src/core/vision/observe.ts';
import { modelFile } from '../../src/engine/vision/model-files.ts';
import { loadNetworks } from '../../src/engine/vision/networks.ts';
import { decodePicture } from '../../src/engine/vision/picture.ts';

/** FormalGeo7K's diagrams print little but names, so a part of them teaches as much as all. */
const EVERY = 3;

/** Geometry3K's diagrams have annotations with keypoints. FormalGeo7K's have only their problem's conditions. */
export type Diagram = { image: string; question: string } & (
  | { annotations: Comparable[]; key: AnswerKey }
  | { conditions: Formalization }
);

export function diagramsToFitOn(data: string, cache: string): Promise<Diagram[]> {
  return cached(join(cache, 'diagrams'), async () => {
    const annotated = await fittingDiagrams(data, diagramCases(data));
    const { training } = await partsOfFormalGeo(data, formalGeoCases(data));
    return [
      ...annotated.map((own) => ({ image: own.image, question: own.text, key: own, annotations: annotationsOf(own) })),
      ...training
        .filter((_, index) => index % EVERY === 0)
        .map(({ image, formalization, text }) => ({ image, conditions: formalization, question: text })),
    ];
  });
}

/** Runs the networks, unless these same ones have seen the image before. */
export function observer(cache: string): (image: string) => Promise<Observation> {
  const folder = join(
    cache,
    hashOf(Buffer.concat([readFileSync(modelFile('detector')), readFileSync(modelFile('reader'))])),
  );
  return (image) => {
    const bytes = readFileSync(image);
    return cached(join(folder, hashOf(bytes)), async () =>
      observe(await loadNetworks(), (await decodePicture(bytes)).picture),
    );
  };
}

function hashOf(bytes: Uint8Array): string {
  return createHash('sha1').update(bytes).digest('hex');
}

async function cached<Value>(file: string, compute: () => Promise<Value>): Promise<Value> {
  if (existsSync(file)) return deserialize(readFileSync(file));
  const value = await compute();
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, serialize(value));
  return value;
}
