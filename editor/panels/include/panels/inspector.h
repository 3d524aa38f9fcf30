#pragma once

#include "panels/panel.h"

class QCheckBox;
class QLabel;

namespace farfield {

class PatternPicture;
class PropertyForm;

/// The fields of whatever is selected.
class Inspector : public Panel {
    Q_OBJECT

public:
    explicit Inspector(Workbench& workbench);

private:
    void refresh() override;
    void showLoaded();
    QString summaryOf(const Item& item);

    QLabel* title_;
    QLabel* summary_;
    PatternPicture* pattern_;
    QCheckBox* loaded_;
    PropertyForm* form_;
    QWidget* brush_;
    PropertyForm* brushForm_;
};

} // namespace farfield
