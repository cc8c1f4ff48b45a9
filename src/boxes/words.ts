// The words that nextpdf itself puts into a document.

const NAMES = ["contents", "figure", "table", "note", "tip", "important", "warning", "caution"] as const;
export type Word = typeof NAMES[number];

const TRADITIONAL = "目錄|圖|表|備註|提示|重要|警告|注意";
const NORWEGIAN = "Innhold|Figur|Tabell|Merk|Tips|Viktig|Advarsel|Forsiktig";
const WORDS: Record<string, string> = {
  ar: "المحتويات|شكل|جدول|ملاحظة|تلميح|مهم|تحذير|تنبيه",
  cs: "Obsah|Obrázek|Tabulka|Poznámka|Tip|Důležité|Varování|Upozornění",
  da: "Indhold|Figur|Tabel|Bemærk|Tip|Vigtigt|Advarsel|Forsigtig",
  de: "Inhalt|Abbildung|Tabelle|Hinweis|Tipp|Wichtig|Warnung|Vorsicht",
  el: "Περιεχόμενα|Σχήμα|Πίνακας|Σημείωση|Συμβουλή|Σημαντικό|Προειδοποίηση|Προσοχή",
  en: "Contents|Figure|Table|Note|Tip|Important|Warning|Caution",
  es: "Índice|Figura|Tabla|Nota|Consejo|Importante|Advertencia|Precaución",
  fi: "Sisällys|Kuva|Taulukko|Huomautus|Vinkki|Tärkeää|Varoitus|Huomio",
  fr: "Sommaire|Figure|Tableau|Remarque|Conseil|Important|Avertissement|Attention",
  he: "תוכן העניינים|איור|טבלה|הערה|עצה|חשוב|אזהרה|זהירות",
  hi: "विषय-सूची|चित्र|तालिका|टिप्पणी|सुझाव|महत्वपूर्ण|चेतावनी|सावधानी",
  it: "Indice|Figura|Tabella|Nota|Suggerimento|Importante|Avvertenza|Attenzione",
  ja: "目次|図|表|メモ|ヒント|重要|警告|注意",
  ko: "목차|그림|표|참고|팁|중요|경고|주의",
  nb: NORWEGIAN,
  nl: "Inhoud|Figuur|Tabel|Opmerking|Tip|Belangrijk|Waarschuwing|Let op",
  no: NORWEGIAN,
  pl: "Spis treści|Rysunek|Tabela|Uwaga|Wskazówka|Ważne|Ostrzeżenie|Przestroga",
  pt: "Índice|Figura|Tabela|Nota|Dica|Importante|Aviso|Cuidado",
  ru: "Содержание|Рисунок|Таблица|Примечание|Совет|Важно|Предупреждение|Осторожно",
  sv: "Innehåll|Figur|Tabell|Obs|Tips|Viktigt|Varning|Försiktighet",
  th: "สารบัญ|รูปที่|ตารางที่|หมายเหตุ|เคล็ดลับ|สำคัญ|คำเตือน|ข้อควรระวัง",
  tr: "İçindekiler|Şekil|Tablo|Not|İpucu|Önemli|Uyarı|Dikkat",
  uk: "Зміст|Рисунок|Таблиця|Примітка|Порада|Важливо|Попередження|Обережно",
  zh: "目录|图|表|说明|提示|重要|警告|注意",
  "zh-Hant": TRADITIONAL,
  "zh-HK": TRADITIONAL,
  "zh-TW": TRADITIONAL,
};

/** Undefined in a language that is not listed here. */
export function wordFor(word: Word, language = "en"): string | undefined {
  const subtags = language.split("-");
  return (WORDS[subtags.slice(0, 2).join("-")] ?? WORDS[subtags[0]])?.split("|")[NAMES.indexOf(word)];
}
