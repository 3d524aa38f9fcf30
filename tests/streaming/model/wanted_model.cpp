#include "streaming/model/wanted_model.h"

namespace farfield::model {

void WantedModel::resolve() {
    const auto improve = [](Lods& lods, const CellKey& key, int lod) {
        int& best = lods.try_emplace(key, lod).first->second;
        best = std::min(best, lod);
    };
    Lods best;
    for (const auto& entry : model_.demand) {
        model_.forEachWithContent(entry.first,
                                  [&](const CellKey& cell) { improve(best, cell, entry.second.users.begin()->first); });
    }
    bestIn_.clear();
    for (const auto& [cell, lod] : best) {
        for (const int span : model_.spans(cell.grouping)) {
            improve(bestIn_, cell.inSpan(span), lod);
        }
    }
    ordinary_.clear();
    for (const auto& [cell, lod] : best) {
        ordinary_.insert(blockFor(cell, {}));
    }

    wanted_ = ordinary_;
    splitNeeds_.clear();
    std::erase_if(splits_, [this](const auto& split) {
        return model_.teleportedIn.contains(split.first.grouping) || !hasFinerUser(split.first);
    });
    for (auto& [shown, fixed] : splits_) {
        addCoveredCells(shown, fixed);
        wantUnder(shown, fixed);
    }
}

std::pair<CellKey, int> WantedModel::blockFor(const CellKey& cell, const std::set<CellKey>& split) const {
    const PlainContent& content = model_.content(cell.grouping);
    int lod = bestIn_.at(cell);
    while (bestIn_.at(cell.inSpan(content.span(lod))) < lod || split.contains(cell.inSpan(content.span(lod)))) {
        --lod;
    }
    return {cell.inSpan(content.span(lod)), lod};
}

bool WantedModel::hasFinerUser(const CellKey& block) const {
    return block.span > 1 && bestIn_.contains(block) &&
           model_.content(block.grouping).span(bestIn_.at(block)) < block.span;
}

void WantedModel::addCoveredCells(const CellKey& shown, Lods& fixed) const {
    std::set<CellKey> ancestors;
    for (const auto& [block, lod] : fixed) {
        for (const int span : model_.spans(shown.grouping)) {
            if (span > block.span) {
                ancestors.insert(block.inSpan(span));
            }
        }
    }
    model_.forEachWithContent(shown, [&](const CellKey& cell) {
        if (isCovered(cell) && model_.overlapping(fixed, cell).empty()) {
            fixed.insert(blockFor(cell, ancestors));
        }
    });
}

void WantedModel::wantUnder(const CellKey& block, const Lods& lods) {
    for (const CellKey& old : overlapping(block)) {
        wanted_.erase(old);
    }
    for (const CellKey& next : model_.overlapping(lods, block)) {
        wanted_[next] = lods.at(next);
    }
}

bool WantedModel::noteShown(const CellKey& block) {
    if (!hasFinerUser(block) || splits_.contains(block)) {
        return false;
    }
    for (const CellKey& part : overlapping(block)) {
        splits_[block][part] = wanted_.at(part);
    }
    return true;
}

bool WantedModel::noteDetached(const CellKey& block) {
    if (splits_.erase(block) == 0) {
        return false;
    }
    wantUnder(block, ordinary_);
    splitNeeds_.clear();
    return true;
}

const WantedModel::Lods* WantedModel::splitWith(const CellKey& block) const {
    for (const int span : model_.spans(block.grouping)) {
        if (const auto split = splits_.find(block.inSpan(span));
            split != splits_.end() && split->second.contains(block)) {
            return &split->second;
        }
    }
    return nullptr;
}

WantedModel::Need WantedModel::ownNeedOf(const CellKey& block) const {
    const bool urgent = model_.urgent.contains(block);
    for (const int span : model_.spans(block.grouping)) {
        if (const auto users = model_.demand.find(block.inSpan(span));
            span >= block.span && users != model_.demand.end()) {
            return {urgent, users->second.priority};
        }
    }
    return {urgent, INT32_MIN};
}

WantedModel::Need WantedModel::needOf(const CellKey& block) const {
    const Lods* split = splitWith(block);
    if (split == nullptr) {
        return ownNeedOf(block);
    }
    const auto [neediest, isNew] = splitNeeds_.try_emplace(split->begin()->first, false, INT32_MIN);
    for (auto other = split->begin(); isNew && other != split->end(); ++other) {
        neediest->second = std::max(neediest->second, ownNeedOf(other->first));
    }
    return neediest->second;
}

} // namespace farfield::model
