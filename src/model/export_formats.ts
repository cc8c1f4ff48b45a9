export const EXPORT_FORMATS = ["csv", "xlsx", "markdown", "images", "attachments", "chunks"] as const;
export type ExportFormat = typeof EXPORT_FORMATS[number];
