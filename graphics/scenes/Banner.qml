// Words that fill the screen. Each kind has its own way of arriving.
import QtQuick

Scene {
    id: banner

    readonly property string kind: model.kind
    readonly property bool festive: kind === "special" || kind === "winner"
    readonly property bool category: kind === "category"
    readonly property bool captionBelow: model.below
    readonly property int captionRoom: model.subtitle ? 96 : 0
    readonly property int logoRoom: model.logo ? 210 : 0
    readonly property int border: Math.round(height * 0.14)
    readonly property real landing: progress(0.08, festive ? 0.6 : 0.7)
    readonly property real swell: festive ? 0.2 + 0.8 * Show.sprung(landing) : 0.8 + 0.2 * Show.eased(landing)

    entrance: kind === "winner" ? 7 : 1.1

    transform: Translate {
        x: banner.category ? Math.round(520 * (1 - banner.phase(0, 0.45)) - 260 * banner.gone * banner.gone) : 0
    }

    Plate {
        kind: banner.category ? "screen" : ({
                "titles": "sign",
                "special": "burst",
                "winner": "wreath"
            })[banner.kind] ?? "billboard"
    }
    ClientLogo {
        x: 300
        y: banner.border
        width: parent.width - 600
        height: Math.max(0, banner.logoRoom - 20)
        path: banner.model.logo
        opacity: banner.phase(0.3, 0.6)
    }
    Words {
        id: title
        x: Math.round(parent.width * (banner.category ? 0.07 : banner.kind === "winner" ? 0.18 : 0.135))
        y: banner.border + banner.logoRoom + (banner.captionBelow ? 0 : banner.captionRoom)
        width: parent.width - 2 * x
        height: parent.height - 2 * banner.border - banner.logoRoom - banner.captionRoom
        size: banner.category ? 190 : 300
        text: banner.model.title
        colour: banner.category || banner.kind === "round" || banner.kind === "result" ? "text" : "accent"
        emphasis: "hero"
        filtered: banner.category || banner.landing > 0.5
        opacity: banner.category ? 1 : Show.clamp(banner.landing * 3)
        scale: banner.category ? 1 : banner.swell
        rotation: banner.kind === "special" ? -24 * (1 - Show.eased(banner.landing)) : 0
    }
    Words {
        // It keeps close to the title's lines, however few there are.
        readonly property real offset: banner.captionBelow ? title.depth / 2 + 10 : -title.depth / 2 - height - 10

        x: title.x + 60
        y: title.y + Math.round(title.height / 2 + offset + 18 * (1 - opacity))
        width: title.width - 120
        height: 76
        size: 60
        face: "label"
        text: banner.model.subtitle
        colour: title.colour === "text" ? "accent" : "text"
        emphasis: "raised"
        opacity: banner.category ? 1 : banner.phase(0.5, 0.5)
    }
    Confetti {
        anchors.fill: parent
        pieces: banner.kind === "winner" ? 70 : 0
        age: banner.age
        visible: age < banner.entrance
    }
}
