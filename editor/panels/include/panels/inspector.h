#pragma once

#include "panels/panel.h"

class QCheckBox;
class QLabel;
class QPushButton;

namespace farfield {

class AssetNames;
class PatternPicture;
class PropertyForm;

/// The fields of whatever is selected.
class Inspector : public Panel {
    Q_OBJECT

public:
    explicit Inspector(Workbench& workbench);

private:
    void refresh() override;
    /// Shows what the preview makes of the selected region or trigger.
    void showState();
    /// The items must be of one kind.
    void showFields(const std::vector<Item>& items);
    void showAction();
    void act();
    QString summaryOf(const Item& item);

    AssetNames* assetNames_;
    QLabel* title_;
    QLabel* summary_;
    PatternPicture* pattern_;
    QCheckBox* loaded_;
    QCheckBox* preloaded_;
    /// Places an object of an asset, moves an object that its grouping leaves out, or stands a player in a trigger.
    QPushButton* action_;
    PropertyForm* form_;
    QWidget* brush_;
    PropertyForm* brushForm_;
    ItemKind shownKind_ = ItemKind::world;
};

} // namespace farfield
