#pragma once

#include "farfield/world/definition.h"
#include "farfield/world/result.h"

namespace farfield {

/// One chunk of a grouping's content at some LOD.
struct ChunkPlace {
    GridCell cell;
    int number = 1;

    auto operator<=>(const ChunkPlace&) const = default;
};

/// How the chunk files of one LOD group are named, in both directions.
class ChunkNames {
public:
    /// Refuses a pattern that cannot be read, or that it or a name would lead out of its folder.
    static Result<ChunkNames> of(const Grouping& grouping, int lod);

    /// From the source's folder.
    std::string nameOf(const ChunkPlace& chunk) const;
    /// The chunk that would have this name, whether or not the grid has it.
    std::optional<ChunkPlace> placeOf(std::string_view name) const;
    bool tellsChunksApart() const;
    /// The number of folders that a name goes through.
    int depth() const;

private:
    /// A text, then a number: 0 to 2 for the cell's indices, 3 for the chunk, or negative at the pattern's end.
    struct Piece {
        std::string text;
        int field = -1;
        std::size_t width = 0;
    };

    bool match(std::string_view rest, std::size_t piece, ChunkPlace& chunk, int& tries) const;
    std::string spell(const Piece& piece, const ChunkPlace& chunk) const;

    std::vector<Piece> pieces_;
    int firstIndex_ = 1;
};

} // namespace farfield
