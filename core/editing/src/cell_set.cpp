#include "farfield/editing/cell_set.h"

#include <array>
#include <map>
#include <span>

namespace farfield {
namespace {

struct Operand {
    const CellBlock* block;
    bool isSecond;
};

auto orderOf(const CellBlock& block) {
    return std::tuple(block.min.layer, block.min.row, block.min.column, block.max);
}

/// Cuts space into slabs along the first dimension, solves each recursively, and merges equal boxes of adjacent slabs.
std::vector<CellBlock> sweep(std::vector<Operand> operands, std::span<const int> dimensions,
                             bool (*keeps)(bool, bool)) {
    if (dimensions.empty()) {
        const auto has = [&](bool second) {
            return std::any_of(operands.begin(), operands.end(),
                               [second](const Operand& item) { return item.isSecond == second; });
        };
        return keeps(has(false), has(true)) ? std::vector<CellBlock>(1) : std::vector<CellBlock>();
    }
    const int along = dimensions.front();
    std::vector<std::int64_t> cuts;
    for (const Operand& operand : operands) {
        cuts.insert(cuts.end(), {operand.block->min[along], operand.block->max[along] + 1});
    }
    std::sort(cuts.begin(), cuts.end());
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    std::sort(operands.begin(), operands.end(),
              [along](const Operand& a, const Operand& b) { return a.block->min[along] < b.block->min[along]; });

    std::vector<CellBlock> result;
    std::vector<Operand> active;
    std::map<std::pair<EndlessCell, EndlessCell>, std::size_t> latest; // the last box with each cross-section
    auto next = operands.begin();
    for (std::size_t cut = 0; cut + 1 < cuts.size(); ++cut) {
        std::erase_if(active, [&](const Operand& item) { return item.block->max[along] < cuts[cut]; });
        for (; next != operands.end() && next->block->min[along] == cuts[cut]; ++next) {
            active.push_back(*next);
        }
        for (CellBlock section : sweep(active, dimensions.subspan(1), keeps)) {
            const auto [known, fresh] = latest.try_emplace({section.min, section.max}, result.size());
            if (fresh || result[known->second].max[along] + 1 != cuts[cut]) {
                known->second = result.size();
                section.min[along] = cuts[cut];
                result.push_back(section);
            }
            result[known->second].max[along] = cuts[cut + 1] - 1;
        }
    }
    return result;
}

bool shareASide(const CellBlock& a, const CellBlock& b) {
    int touching = 0;
    for (int dimension = 0; dimension < 3; ++dimension) {
        if (a.min[dimension] > b.max[dimension] + 1 || b.min[dimension] > a.max[dimension] + 1) {
            return false;
        }
        touching += a.min[dimension] > b.max[dimension] || b.min[dimension] > a.max[dimension] ? 1 : 0;
    }
    return touching <= 1;
}

} // namespace

CellSet::CellSet(const CellBlock& block) : boxes_(block.empty() ? 0 : 1, block) {}

CellSet::CellSet(const std::vector<CellBlock>& blocks) : CellSet(combine(blocks, {}, [](bool a, bool) { return a; })) {}

CellSet CellSet::combine(const std::vector<CellBlock>& first, const std::vector<CellBlock>& second,
                         bool (*keeps)(bool, bool)) {
    std::vector<Operand> operands;
    for (const bool isSecond : {false, true}) {
        for (const CellBlock& block : isSecond ? second : first) {
            if (!block.empty()) {
                operands.push_back({&block, isSecond});
            }
        }
    }
    CellSet result;
    result.boxes_ = sweep(operands, std::array{2, 0, 1}, keeps);
    if (result.boxes_.size() > 1) {
        if (std::vector<CellBlock> byColumns = sweep(operands, std::array{2, 1, 0}, keeps);
            byColumns.size() < result.boxes_.size()) {
            result.boxes_ = std::move(byColumns);
        }
    }
    std::sort(result.boxes_.begin(), result.boxes_.end(),
              [](const CellBlock& a, const CellBlock& b) { return orderOf(a) < orderOf(b); });
    return result;
}

CellSet operator|(const CellSet& a, const CellSet& b) {
    return CellSet::combine(a.boxes_, b.boxes_, [](bool inFirst, bool inSecond) { return inFirst || inSecond; });
}

CellSet operator&(const CellSet& a, const CellSet& b) {
    return CellSet::combine(a.boxes_, b.boxes_, [](bool inFirst, bool inSecond) { return inFirst && inSecond; });
}

CellSet operator-(const CellSet& a, const CellSet& b) {
    return CellSet::combine(a.boxes_, b.boxes_, [](bool inFirst, bool inSecond) { return inFirst && !inSecond; });
}

double CellSet::cellCount() const {
    double count = 0;
    for (const CellBlock& box : boxes_) {
        count += box.cellCount();
    }
    return count;
}

bool CellSet::contains(const EndlessCell& cell) const {
    return std::any_of(boxes_.begin(), boxes_.end(), [&cell](const CellBlock& box) { return box.contains(cell); });
}

CellBlock CellSet::bounds() const {
    CellBlock result = boxes_.empty() ? CellBlock{{1, 1, 1}, {0, 0, 0}} : boxes_.front();
    for (const CellBlock& box : boxes_) {
        for (int dimension = 0; dimension < 3; ++dimension) {
            result.min[dimension] = std::min(result.min[dimension], box.min[dimension]);
            result.max[dimension] = std::max(result.max[dimension], box.max[dimension]);
        }
    }
    return result;
}

CellSet CellSet::movedBy(const EndlessCell& offset) const {
    CellSet result = *this;
    for (CellBlock& box : result.boxes_) {
        box = box.movedBy(offset);
    }
    return result;
}

CellSet CellSet::partAt(const EndlessCell& cell) const {
    std::vector<CellBlock> boxes = boxes_;
    auto end = std::partition(boxes.begin(), boxes.end(), [&cell](const CellBlock& box) { return box.contains(cell); });
    for (auto reached = boxes.begin(); reached != end; ++reached) {
        end = std::partition(end, boxes.end(), [&reached](const CellBlock& box) { return shareASide(*reached, box); });
    }
    boxes.erase(end, boxes.end());
    return CellSet(boxes);
}

std::vector<CellSet::Edge> outlineOf(const std::vector<CellBlock>& blocks, std::int64_t layer) {
    std::vector<CellSet::Edge> edges;
    for (int across = 0; across < 2; ++across) {
        // Where two blocks meet, their sides cancel: a corner that occurs an even number of times ends no edge.
        std::vector<std::pair<std::int64_t, std::int64_t>> corners;
        for (const CellBlock& block : blocks) {
            if (layer >= block.min.layer && layer <= block.max.layer && !block.empty()) {
                for (const std::int64_t line : {block.min[across], block.max[across] + 1}) {
                    corners.insert(corners.end(), {{line, block.min[1 - across]}, {line, block.max[1 - across] + 1}});
                }
            }
        }
        std::sort(corners.begin(), corners.end());
        std::vector<EndlessCell> ends;
        for (const auto& [line, along] : corners) {
            const EndlessCell corner = across == 0 ? EndlessCell{line, along, layer} : EndlessCell{along, line, layer};
            if (!ends.empty() && ends.back() == corner) {
                ends.pop_back();
            } else {
                ends.push_back(corner);
            }
        }
        for (std::size_t index = 0; index + 1 < ends.size(); index += 2) {
            edges.push_back({ends[index], ends[index + 1]});
        }
    }
    return edges;
}

} // namespace farfield
