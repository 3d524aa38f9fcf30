#pragma once

#include "panels/panel.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTableView;
class QTextBrowser;
class QUrl;

namespace farfield {

class AssetRows;

/// The assets of the snapshot that is shown: what is resident, who needs it, and what a cell adds.
class AssetPanel : public Panel {
    Q_OBJECT

public:
    explicit AssetPanel(Workbench& workbench);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// In the order of the list that chooses it.
    enum class Scope : std::uint8_t { resident, neededByCell, addedByCell, all };

    void setUpTable();
    void refresh() override;
    void showChosen(const AssetUsage* usage);
    void follow(const QUrl& link);

    AssetRows* rows_;
    QTableView* table_;
    QComboBox* scope_;
    QLineEdit* filter_;
    QLabel* totals_;
    QLabel* cell_;
    QTextBrowser* details_;
    QPushButton* place_;
    QString detailsText_;
    /// The cells and blocks that the details link to.
    std::vector<BlockAddress> linkedCells_;
    bool filling_ = false;
};

} // namespace farfield
