#include "table/vocabulary.h"

#include "core/words.h"

#include <string.h>

/* Spelled as ifit_squash leaves them. A unit of another dimension overrules one of `letters`. */
static const struct {
  int role;
  const char *letters, *words;
} synonyms[] = {
    {IFIT_COL_TIME, "t",
     "time times timestamp elapsedtime timeelapsed elapsed testtime totaltime relativetime "
     "eventtime bouncetime bouncetimes impacttime timeimpact xvalue zeit prufzeit pruefzeit temps "
     "tempo tiempo tijd tid 时间"},
    {IFIT_COL_SPEED, "vi",
     "v0 vin vimpact vimp vbefore impactspeed impactvelocity speedimpact velocityimpact "
     "initialspeed initialvelocity incomingspeed incomingvelocity incidentspeed incidentvelocity "
     "approachspeed approachvelocity inboundspeed inboundvelocity speedin velocityin speedbefore "
     "velocitybefore preimpactspeed preimpactvelocity aufprallgeschwindigkeit vitesseimpact "
     "vitessedimpact velocitaimpatto velocitadimpatto velocidadimpacto"},
    {IFIT_ROLE_VELOCITY, "v vx vy vz",
     "speed velocity vel geschwindigkeit vitesse velocita velocidad velocidade snelheid 速度"},
    {IFIT_COL_DROP_HEIGHT, "hi",
     "h0 hdrop dropheight heightdrop releaseheight fallheight initialheight startheight fallhohe "
     "fallhoehe hauteurchute altezzacaduta alturacaida"},
    {IFIT_COL_COR, "e ε ϵ en cr",
     "cor restitution coefficientrestitution coeffrestitution restitutioncoefficient "
     "restitutioncoeff stosszahl restitutionskoeffizient coefficienterestituzione restituzione "
     "coeficienterestitucion restitucion 恢复系数"},
    {IFIT_COL_REBOUND_SPEED, "vf vr",
     "vout vrebound vafter reboundspeed reboundvelocity speedrebound velocityrebound "
     "outgoingspeed outgoingvelocity exitspeed exitvelocity finalspeed finalvelocity "
     "separationspeed separationvelocity outboundspeed outboundvelocity speedout velocityout "
     "speedafter velocityafter postimpactspeed postimpactvelocity ruckprallgeschwindigkeit "
     "vitesserebond velocitarimbalzo velocidadrebote"},
    {IFIT_COL_REBOUND_HEIGHT, "hf hr",
     "hrebound reboundheight heightrebound bounceheight finalheight ruckprallhohe sprunghohe "
     "hauteurrebond altezzarimbalzo alturarebote"},
    {IFIT_COL_DURATION, "tc",
     "duration contacttime contactduration impactduration collisiontime collisionduration "
     "timecontact durationcontact tcontact dwelltime kontaktzeit kontaktdauer stossdauer dauer "
     "duree dureecontact tempscontact durata tempocontatto duracion tiempocontacto"},
    {IFIT_COL_PEAK_FORCE, "",
     "peakforce maxforce maximumforce forcemax forcepeak fmax fpeak peakload maxload maximumload "
     "maximalkraft spitzenkraft forcemaximale forzamassima fuerzamaxima"},
    {IFIT_COL_MAX_COMPRESSION, "",
     "maxcompression maximumcompression peakcompression compressionmax maxdeflection "
     "maximumdeflection peakdeflection maxdisplacement maximumdisplacement peakdisplacement "
     "maxdeformation maximumdeformation maxindentation maxpenetration maxdepth maxcrush xmax"},
    {IFIT_COL_MASS, "m", "mass ballmass cartmass masse massa masa 质量"},
    {IFIT_COL_GRAVITY, "", "gravity gravitationalacceleration erdbeschleunigung gravite gravedad"},
    {IFIT_ROLE_G, "g", ""},
    {IFIT_COL_INCLINE, "",
     "incline inclination inclineangle slopeangle rampangle neigung neigungswinkel inclinaison "
     "inclinazione inclinacion"},
    {IFIT_COL_RADIUS,
     "radius ballradius sphereradius particleradius kugelradius rayon raggio radio 半径", ""},
    {IFIT_COL_DIAMETER,
     "diameter diam dia balldiameter spherediameter particlediameter durchmesser kugeldurchmesser "
     "diametre diametro 直径",
     ""},
    {IFIT_COL_SPECIMEN, "",
     "specimen specimenid specimenno specimennr specimennumber specimenname specimenlabel "
     "prufling pruefling probekorper eprouvette provino probeta 试样"},
    {IFIT_COL_POSITION, "", "position pos posizione posicion posicao positie ort 位置"},
    {IFIT_ROLE_HEIGHT, "h", "height hohe hoehe hauteur altezza altura 高度"},
    {IFIT_ROLE_COORDINATE, "x y z s d", "distance abstand distanza distancia"},
    {IFIT_COL_DISPLACEMENT, "δ",
     "displacement disp displ depth deflection compression deformation indentation penetration "
     "indentationdepth crush extension travel stroke crosshead compressiveextension "
     "compressivedisplacement displacementintosurface weg standardweg verformung verschiebung "
     "eindringtiefe deplacement enfoncement profondeur spostamento profondita desplazamiento "
     "profundidad deslocamento 位移"},
    {IFIT_COL_FORCE, "f fn fx fy fz",
     "force load contactforce impactforce compressiveload compressiveforce loadcell loadonsample "
     "kraft standardkraft charge effort forza carico fuerza carga forca kracht 载荷 力"},
    {IFIT_COL_ACCELERATION, "a ax ay az",
     "acceleration accel acc deceleration gforce beschleunigung accelerazione aceleracion "
     "aceleracao versnelling 加速度"},
    {IFIT_COL_U, "u", ""},
    {IFIT_COL_U1, "u1", ""},
    {IFIT_COL_U2, "u2", ""},
    {IFIT_ROLE_INDEX, "",
     "index idx id i n no nr num number row trial test sample point bounce unnamed sequence"},
};

static const char sd_words[] = "sd std stdev stddev stderr sem se err error errors deviation dev "
                               "unc sigma σ ± fehler unsicherheit erreur incertitude errore "
                               "incertezza incertidumbre";
static const char filler_words[] = "of the at de di del measured mean avg average auto raw run ch "
                                   "channel data set latest linear absolute axial normal vertical "
                                   "standard filtered";

/* The plain letters for U+00C0 to U+00DF, and again from U+00E0. */
static const char unaccented[] = "aaaaaaaceeeeiiiidnooooo*ouuuuyts";

/* Reads one character: its plain form, or "" if it only separates words. */
static const char *take_character(const char *at, const char *end, char plain[3]) {
  const unsigned char first = (unsigned char)*at, second = end - at > 1 ? (unsigned char)at[1] : 0;
  plain[0] = plain[1] = plain[2] = '\0';
  if (first == 0xc3 && second) { /* an accented letter; ß becomes ss */
    plain[0] = unaccented[second & 0x1f];
    plain[1] = second == 0x9f ? 's' : '\0';
    return at + 2;
  }
  if (first == 0xc2 && second == 0xa0) /* a no-break space */
    return at + 2;
  if (ifit_begins(at, end, "’"))
    return at + 3;
  if (end - at > 2 && first == 0xe2 && second == 0x82 && (at[2] & 0x7f) <= 9) {
    plain[0] = (char)('0' + (at[2] & 0x7f)); /* a subscript digit */
    return at + 3;
  }
  if (first >= 0x80 || ifit_is_letter(*at) || ifit_is_digit(*at))
    plain[0] = ifit_lower(*at);
  return at + 1;
}

static void append(char *key, const char *word) {
  size_t length = strlen(key);
  while (*word && length + 1 < IFIT_KEY_SIZE)
    key[length++] = *word++;
  key[length] = '\0';
}

/* Reads the next word into `word`, which is left empty at the end. */
static const char *take_word(const char *at, const char *end, char *word) {
  *word = '\0';
  while (at < end) {
    const size_t sign =
        ifit_begins(at, end, "±") + ifit_begins(at, end, "+/-") + ifit_begins(at, end, "+-");
    if (sign && !*word)
      append(word, "±");
    if (sign)
      return at + (strcmp(word, "±") == 0 ? sign : 0);
    if (end - at > 1 && (unsigned char)*at == 0xcc) { /* a combining accent */
      at += 2;
      continue;
    }
    char plain[3];
    at = take_character(at, end, plain);
    if (!*plain && *word)
      break;
    append(word, plain);
  }
  return at;
}

void ifit_squash(const char *text, size_t length, char *key) {
  char word[IFIT_KEY_SIZE];
  *key = '\0';
  for (const char *at = text; at < text + length && strlen(key) < IFIT_KEY_SIZE - 1;) {
    at = take_word(at, text + length, word);
    append(key, word);
  }
}

static bool listed(const char *list, const char *word) {
  return ifit_word_in(list, word, strlen(word));
}

static bool look_up(ifit_term *term, const char *key, size_t length) {
  for (size_t i = 0; i < IFIT_COUNT(synonyms); i++) {
    const bool letter = ifit_word_in(synonyms[i].letters, key, length);
    if (letter || ifit_word_in(synonyms[i].words, key, length)) {
      term->role = synonyms[i].role;
      term->letter = letter;
      return true;
    }
  }
  return false;
}

typedef struct {
  bool any;
  bool arithmetic; /* not a label, as in "v^2", "1-e" and "force x 1000" */
} numbering;

/* Keeps the words that say what is measured, and tells of the numbers among the others. */
static numbering keep_telling_words(const char *name, ifit_term *term) {
  const bool operators = strpbrk(name, "^*/") || ifit_is_digit(name[strspn(name, " ")]);
  const char *const end = name + strlen(name);
  char word[IFIT_KEY_SIZE];
  numbering numbers = {false, false};
  bool after_channel = false, after_times = false;
  *term->key = '\0';
  for (name = take_word(name, end, word); *word; name = take_word(name, end, word)) {
    const bool number = strspn(word, "0123456789") == strlen(word);
    const bool tag = (after_channel && strlen(word) <= 2) ||
                     (strlen(term->key) > 2 && listed("x y z ch1 ch2 ch3 ch4", word));
    after_channel = listed("ch channel", word);
    numbers.any |= number;
    numbers.arithmetic |= number && (operators || after_times);
    after_times = *term->key && strcmp(word, "x") == 0;
    if (listed(sd_words, word) || strncmp(word, "uncert", 6) == 0)
      term->sd = true;
    else if (!number && !tag && !listed(filler_words, word))
      append(term->key, word);
  }
  return numbers;
}

/* Names that run together, such as corSD, force2 and Zaccel. */
static bool look_up_joined(ifit_term *term, bool *numbered) {
  size_t length = strlen(term->key);
  for (size_t size = 2; size <= 3 && size + 2 < length; size++)
    if (listed("sd std err", term->key + length - size) &&
        look_up(term, term->key, length - size)) {
      term->key[length - size] = '\0';
      term->sd = true;
      return true;
    }
  for (; length > 0 && ifit_is_digit(term->key[length - 1]); length--)
    *numbered = true;
  enum { SHORTEST_STEM = 4 }; /* a shorter one, as in v2, may well be something else */
  if (length < SHORTEST_STEM)
    return false;
  if (look_up(term, term->key, length))
    return true;
  return strchr("xyz", *term->key) && look_up(term, term->key + 1, length - 1);
}

ifit_term ifit_term_find(const char *name) {
  ifit_term term = {.role = IFIT_ROLE_NONE};
  enum { TOO_LONG = 200 }; /* for a name */
  if (strnlen(name, TOO_LONG) == TOO_LONG)
    return term;
  ifit_squash(name, strlen(name), term.key);
  if (look_up(&term, term.key, strlen(term.key)))
    return term;
  const char *colon = strrchr(name, ':'); /* "Trial 3: Time" */
  numbering numbers = keep_telling_words(colon && colon[1] ? colon + 1 : name, &term);
  if (!look_up(&term, term.key, strlen(term.key)))
    look_up_joined(&term, &numbers.any);
  const bool of_body = term.role == IFIT_COL_MASS ||
                       (term.role >= IFIT_COL_RADIUS && term.role <= IFIT_COL_SPECIMEN);
  if (numbers.arithmetic || (numbers.any && of_body)) /* mass2 is another's */
    term.role = IFIT_ROLE_NONE;
  return term;
}

bool ifit_term_known(const ifit_term *term) {
  return (term->role != IFIT_ROLE_NONE && term->role != IFIT_ROLE_INDEX) ||
         (term->sd && !*term->key);
}

bool ifit_is_summary_word(const char *text, bool allow_extremes) {
  char key[24] = "";
  size_t length = 0;
  for (; *text; text++) {
    if (ifit_is_digit(*text) || length + 1 == sizeof key)
      return false;
    if (ifit_is_letter(*text) || (unsigned char)*text >= 0x80)
      key[length++] = ifit_lower(*text);
  }
  return listed("total totals grandtotal sum mean average avg median sd std stdev stddev "
                "standarddeviation variance count summe gesamt mittelwert moyenne somme totale "
                "media promedio",
                key) ||
         (allow_extremes && listed("min max minimum maximum range n", key));
}

int ifit_column_find(const char *name) {
  char typed[IFIT_KEY_SIZE], known[IFIT_KEY_SIZE];
  ifit_squash(name, strlen(name), typed);
  for (int column = 0; column < IFIT_COL_COUNT; column++) {
    const char *standard = ifit_column_name((ifit_column)column);
    ifit_squash(standard, strlen(standard), known);
    if (strcmp(typed, known) == 0)
      return column;
  }
  return strcmp(typed, "position1") == 0 ? IFIT_COL_POSITION : IFIT_ROLE_NONE;
}
