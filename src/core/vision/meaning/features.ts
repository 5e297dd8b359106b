/** A cost as the weighted sum of named features. A feature that is true counts as 1. */
export function weighted<Feature extends string>(
  weights: Record<Feature, number>,
  features: Record<NoInfer<Feature>, number | boolean>,
): number {
  return (Object.keys(weights) as Feature[]).reduce((sum, name) => sum + weights[name] * Number(features[name]), 0);
}
