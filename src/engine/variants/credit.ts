/** The published data sets that the formats are named after. */
const PUBLISHERS: Record<string, string> = {
  geometry3k: 'Geometry3K (Lu et al., Inter-GPS, ACL 2021; MIT licence)',
  pgps9k: 'PGPS9K (Zhang et al., PGPSNet, IJCAI 2023; see its authors for the licence)',
  geoqa: 'GeoQA (Chen et al., 2021, in the English of Gao et al.; see its authors for the licence)',
  formalgeo7k: 'FormalGeo7K (Zhang et al., 2023; MIT licence)',
};

/** Anyone may write their own problems in a published format, so this claims no more than the format. */
export function creditOfFormat(format: string): string | undefined {
  return Object.hasOwn(PUBLISHERS, format) ? `The originals came in the layout of ${PUBLISHERS[format]}.` : undefined;
}
