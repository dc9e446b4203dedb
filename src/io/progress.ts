export interface Progress {
  /** What is being done, such as "Reading". A new name starts a new bar. */
  stage: string;
  done: number;
  total: number;
  /** Shown after the counts, such as "cases". "bytes" are shown as megabytes. */
  unit: string;
}

/** How the library tells a caller what is going on. It never prints. */
export interface Observer {
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
}
