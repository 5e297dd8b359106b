export const DATA = 'data.json';
export const LOGIC_FORM = 'logic_form.json';
export const DIAGRAM = 'img_diagram.png';
export const LABELLED_DIAGRAM = 'img_diagram_point.png';

/** The value of `point_frame` in a logic form whose positions are true pixels, so that no offset is looked for. */
export const IMAGE_FRAME = 'image';
