#include "table/formats/refused.h"

#define EXPORT "; export the data as CSV or .xlsx"
#define UNPACK "; unpack it first"
#define DIGITISE "; export the data as CSV, or digitise the plot"
#define CONVERT "; convert it: ffmpeg -i FILE out.wav"
#define VIDEO                                                                                      \
  "; track the body and export that as CSV, or for the sound"                                      \
  " convert it: ffmpeg -i FILE out.wav"
#define WEB_PAGE                                                                                   \
  "a web page; download the file itself, or open it as a spreadsheet and save it as .xlsx"
#define SIGNATURE(offset, bytes, what)                                                             \
  {                                                                                                \
    offset, sizeof(bytes) - 1, bytes, {                                                            \
      .refusal = (what)                                                                            \
    }                                                                                              \
  }

/* The first that matches holds. */
static const struct {
  size_t offset, count;
  const char *bytes;
  ifit_file_format format;
} signatures[] = {
    SIGNATURE(0, "\x1f\x8b", "a compressed file (gzip)" UNPACK),
    SIGNATURE(4, "1AY&SY", "a compressed file (bzip2)" UNPACK),
    SIGNATURE(1, "7zXZ", "a compressed file (xz)" UNPACK),
    SIGNATURE(0, "\x28\xb5\x2f\xfd", "a compressed file (zstd)" UNPACK),
    SIGNATURE(0, "7z\xbc\xaf", "a 7-Zip archive" UNPACK),
    SIGNATURE(0, "Rar!\x1a", "a RAR archive" UNPACK),
    SIGNATURE(257, "ustar\0", "a tar archive" UNPACK),
    SIGNATURE(257, "ustar  \0", "a tar archive" UNPACK),
    SIGNATURE(0, "%PDF", "a PDF document" EXPORT),
    SIGNATURE(0, "{\\rtf", "a rich text document" EXPORT),
    SIGNATURE(0, "<?xml", "an XML document, such as an Excel 2003 XML sheet" EXPORT),
    SIGNATURE(0, "<html", WEB_PAGE),
    SIGNATURE(0, "<HTML", WEB_PAGE),
    SIGNATURE(0, "<!DOCTYPE", WEB_PAGE),
    SIGNATURE(0, "<!doctype", WEB_PAGE),
    SIGNATURE(0, "\x89PNG", "a picture (PNG)" DIGITISE),
    SIGNATURE(0, "\xff\xd8\xff", "a picture (JPEG)" DIGITISE),
    SIGNATURE(0, "GIF89a", "a picture (GIF)" DIGITISE),
    SIGNATURE(0, "II*\0", "a picture (TIFF)" DIGITISE),
    SIGNATURE(0, "MM\0*", "a picture (TIFF)" DIGITISE),
    SIGNATURE(4, "ftypheic", "a picture (HEIC)" DIGITISE),
    SIGNATURE(4, "ftypM4A", "a sound recording in MPEG-4 (.m4a)" CONVERT),
    SIGNATURE(0, "\xff\xf1", "a sound recording in AAC" CONVERT),
    SIGNATURE(0, "\xff\xf9", "a sound recording in AAC" CONVERT),
    SIGNATURE(0, "#!AMR", "a sound recording in AMR" CONVERT),
    SIGNATURE(4, "ftyp", "a video or sound in MPEG-4 (.mp4, .mov, .m4a, .3gp)" VIDEO),
    SIGNATURE(0, "\x1a\x45\xdf\xa3", "a video or sound in WebM or Matroska" VIDEO),
    SIGNATURE(8, "AVI LIST", "a video (AVI)" VIDEO),
    SIGNATURE(0, "\x89HDF", "an HDF5 or netCDF-4 file" EXPORT),
    SIGNATURE(0, "CDF\x01", "a netCDF file" EXPORT),
    SIGNATURE(0, "CDF\x02", "a netCDF file" EXPORT),
    SIGNATURE(0, "TDSm", "a LabVIEW TDMS file" EXPORT),
    SIGNATURE(0, "MDF     ", "an ASAM MDF file" EXPORT),
    SIGNATURE(0, "CPYA ", "an Origin project" EXPORT),
    SIGNATURE(2, ":WFM#", "a Tektronix waveform" EXPORT),
    SIGNATURE(11, "WAVEDESC", "a LeCroy waveform" EXPORT),
    SIGNATURE(0, "\\*Force file list", "a Bruker NanoScope file" EXPORT),
    SIGNATURE(0, "\x02\x50", "a C3D file of motion capture" EXPORT),
    SIGNATURE(0, "$FL2", "an SPSS file" EXPORT),
    SIGNATURE(0, "SQLite format 3", "an SQLite database" EXPORT),
    SIGNATURE(0, "\x93NUMPY", "a NumPy array; write it as text with numpy.savetxt"),
    SIGNATURE(0, "PAR1\x15", "a Parquet file" EXPORT),
    SIGNATURE(0, "ARROW1\0", "an Arrow or Feather file" EXPORT),
    SIGNATURE(0, "\x80\x04\x95", "a Python pickle" EXPORT),
    SIGNATURE(0, "\x80\x05\x95", "a Python pickle" EXPORT),
    SIGNATURE(0, "\177ELF", "a program; name a data file"),
    SIGNATURE(0, "version https://git-lfs",
              "a pointer of Git LFS; fetch the file itself with `git lfs pull`"),
};

const ifit_file_format *ifit_refused_format(const ifit_data_file *file) {
  for (size_t i = 0; i < IFIT_COUNT(signatures); i++)
    if (memcmp(file->start + signatures[i].offset, signatures[i].bytes, signatures[i].count) == 0)
      return &signatures[i].format;
  return NULL;
}
