#pragma once

#include "farfield/world/tables.h"

#include <QStringListModel>

namespace farfield {

/// The names of a world's assets in alphabetical order, for lists and completers.
class AssetNames : public QStringListModel {
public:
    using QStringListModel::QStringListModel;

    /// Returns whether the names have changed. It costs little if they have not.
    bool follow(const World& world);

private:
    std::vector<std::string> listed_;
    std::shared_ptr<const AssetTable> table_;
};

} // namespace farfield
