// The types of player/constants.py, which supplies the values.

export const KINDS: string[], EVENTS: string[], BOUNDS: string[], LABELS: string[];
export const MAX_NODE: number, CHANCE_NODE: number, HIT: number, RULE_NODE: number, STUB: number;
export const CHOICE_KINDS: number[], INNER_KINDS: number[], PLAYER_NODES: number[];
export const ENTER: number, LEAF: number, CACHE_HIT: number, IMPROVE: number, CUTOFF: number, RETURN: number;
export const NARROW_ALPHA: number, NARROW_BETA: number, DROP: number, RESEARCH: number, STOP: number;
export const LOWER: number, UPPER: number, UNPROVEN: number, BOUND_UNIT: number, ON_TIE: number, EARLY: number;
export const UNKNOWN: string, INFINITIES: string[], FIRST_V: Record<string, string>;
export const CHARACTER: number, WIDE: string, NARROW: string, MARK: number, LINE_LENGTH: number, PHONE: number;
export const WAITING: string, WAITS: Record<string, string>, FILM_COLUMNS: string[];
export const MOVE_AT: number, MOVE_REACH: number, SLASH_AT: number, SLASH_WITH_MOVE_AT: number;
export const WORDS: Record<string, string>, MESSAGES: Record<string, string>, BOARD_NOTES: Record<string, string>;
export const MAX_LISTED: number, ORDINALS: string[], ORDINAL_ENDINGS: Record<string, string>;
