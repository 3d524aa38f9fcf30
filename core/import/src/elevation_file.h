#pragma once

#include "farfield/import/import.h"
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"

#include <memory>

namespace farfield {

inline constexpr std::int64_t mostSamples = std::int64_t{1} << 32;

/// Where a raster lies, in its file's own units.
struct Placement {
    /// The south-western sample.
    double west = 0;
    double south = 0;
    double stepEast = 1;
    double stepNorth = 1;
    bool inDegrees = false;
    double metresPerUnit = 1;
    /// The coordinate system as text; empty if the file names none.
    std::string system;
};

/// Takes one row of metres from west to east, with its number from the south. A void is NaN.
using RowSink = std::function<Status(int row, std::span<const float> heights)>;

/// A file whose header has been read. It is not kept open, as there can be thousands.
struct ElevationFile {
    std::filesystem::path path;
    int width = 0;
    int height = 0;
    std::optional<Placement> placement;
    std::vector<std::string> assumptions;
    /// Passes each row to the sink, in the file's own order. An error from the sink is returned unchanged.
    std::function<Status(const RowSink&)> read;
};

Result<ElevationFile> openWithGdal(const std::filesystem::path& path, const ImportRequest& request);
Result<ElevationFile> openHeaderless(const std::filesystem::path& path, const ImportRequest& request);

/// Converts samples to metres.
struct Scaling {
    double scale = 1;
    double offset = 0;

    /// `bits` is 8 or 16 for unsigned samples, and 0 for floats.
    static Scaling of(const HeightRange& range, int bits) {
        return {(range.max - range.min) / (bits == 0 ? 1 : (1 << bits) - 1), range.min};
    }
};

inline constexpr std::string_view samplesAreMetres =
    "the file does not say what its samples stand for, so each is taken as metres; set --height-range";
inline constexpr std::string_view terracing =
    "the file has only 8 bits a sample, so slopes will show as terraces; export 16 bits if you can";
/// SRTM's marker, which files cut from it often keep without declaring it.
inline constexpr double usualVoid = -32'768;

/// In lower case, with its dot.
inline std::string extensionOf(const std::filesystem::path& path) {
    return text::lowerCase(toUtf8(path.extension()));
}

inline Error errorIn(const std::filesystem::path& path, const std::string& cause) {
    return {toUtf8(path) + ": error: " + cause};
}

} // namespace farfield
