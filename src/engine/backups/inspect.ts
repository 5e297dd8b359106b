import type { Profile } from '../../core/chat/profile.ts';
import { reading, requireIntact } from '../store/backup-files.ts';
import { databaseFile, refuseNewerSchema, requireNotLost, requireWritable, schemaOf } from '../store/database.ts';
import { WorkspaceError } from '../store/trouble.ts';
import { countContents, type ProblemImage, problemImages, storedProfiles } from './any-schema.ts';
import { missingImagesOf } from './missing-images.ts';

export interface Inspection {
  schema: number;
  problems: number;
  images: number;
  missingImages: number;
  endpoints: Profile[];
}

/** Reads the whole database, at whatever schema it has, and changes nothing. Throws what is wrong with it. */
export function inspectWorkspace(folder: string): Inspection {
  requireWritable(folder);
  requireNotLost(folder);
  return reading(databaseFile(folder), (db) => {
    refuseNewerSchema(db);
    requireIntact(db, 'integrity_check');
    if (db.prepare('PRAGMA foreign_key_check').get()) throw new WorkspaceError('damaged', 'rows refer to missing ones');
    const schema = schemaOf(db);
    const countImages = (rows: ProblemImage[]): number => new Set(rows.map(({ hash }) => hash)).size;
    return {
      schema,
      problems: schema === 0 ? 0 : countContents(db).problems,
      images: countImages(problemImages(db)),
      missingImages: countImages(missingImagesOf(db, folder)),
      endpoints: storedProfiles(db),
    };
  });
}
