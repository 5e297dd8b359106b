import { FolderOpen, ImagePlus, Shapes } from 'lucide-react';
import type { ReactNode } from 'react';
import logo from '../../../resources/icon.svg';
import { CommandButton } from '../widgets/CommandButton.tsx';

export function Welcome({ workspace }: { workspace: string }): ReactNode {
  return (
    <div className="empty welcome">
      <img src={logo} alt="" />
      <h2>Start with a data set</h2>
      <div className="offers">
        <CommandButton name="import" icon={FolderOpen} className="offer">
          <strong>Import a data set</strong>
          <span>Geometry3K, PGPS9K, GeoQA or JSON Lines, as a folder, zip or file. You can also drop it here.</span>
        </CommandButton>
        <CommandButton name="sample" icon={Shapes} className="offer">
          <strong>Try the sample</strong>
          <span>A small set of problems. A few of their labels are wrong on purpose: audit the set to find them.</span>
        </CommandButton>
        <CommandButton name="new-problem" icon={ImagePlus} className="offer">
          <strong>Start from an image</strong>
          <span>Choose or paste a diagram. Its keypoints and literals are detected on this machine.</span>
        </CommandButton>
      </div>
      <p>
        Your work is saved in <code>{workspace}</code>. Source files are only read.
      </p>
    </div>
  );
}
