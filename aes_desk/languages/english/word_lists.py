"""The English words that the measures of style and the matching of key points look for."""

from aes_desk.languages.english.lexicon import NO_APOSTROPHE
from aes_desk.languages.vocabulary import WordLists

_OPPOSITES = """
more,most,greater,increase,increases,increased,increasing/less,least,fewer,decrease,decreases,decreased,reduces
large,larger,largest,big,bigger,biggest/small,smaller,smallest
top,highest,higher,high,above,upper/bottom,lowest,lower,low,below,beneath
up,rise,rises,rose,rising,float,floats/down,fall,falls,fell,falling,sink,sinks,sank
fast,faster,fastest,quicker,quickly/slow,slower,slowest,slowly
long,longer,longest/short,shorter,shortest
hot,hotter,warm,warmer,warms,heats/cold,colder,cool,cooler,cools
heavy,heavier,heaviest/lighter,lightest
hard,harder,hardest/soft,softer,softest
strong,stronger,strongest/weak,weaker,weakest
thick,thicker/thin,thinner wide,wider/narrow,narrower tight,tighter/loose,looser loud,louder/quiet,quieter
steep,steeper/flat,flatter wet,wetter,moist/dry,drier bright,brighter/dim,dimmer,dark,darker
near,nearer,closer,closest/far,farther,further,farthest toward,towards/away inside,into/outside
before,earlier,first/after,later,last
same,equal,alike/different,unequal,differ,differs
open,opens,opened,incomplete,broken/closed,closes,complete
connected,joined,attached,together/separated,separate,disconnected,apart
attract,attracts,attracted/repel,repels,repelled push,pushes/pull,pulls
positive/negative series/parallel conductor,conductors/insulator,insulators
gain,gains,gained,absorb,absorbs,absorbed/lose,loses,lost,release,releases,released,reflect,reflects,reflected
melt,melts,melted/freeze,freezes,froze evaporate,evaporates,evaporation/condense,condenses,condensation
expand,expands/contract,contracts,shrink,shrinks living,alive/dead,nonliving acid,acidic/alkali,alkaline
active/passive dominant/recessive producer,producers/consumer,consumers predator,predators/prey
north,northern/south,southern east,eastern/west,western summer/winter day/night
good,better,best/bad,worse,worst rich,richer,wealthy/poor,poorer happy,happiness/sad,unhappy,sadness
simple/complex single/double safe/dangerous,unsafe legal/illegal true/false possible/impossible
win,wins,won/defeated accept,accepts,accepted/reject,rejects,rejected always/rarely
many,often/few,seldom love,loved,loves/hate,hated,hates
success,succeed,passed/failure,fail,failed remember,remembered/forget,forgot full/empty easy,easier,easily/difficult
old,older/young,younger cheap/expensive rough/smooth clean/dirty friend,friends/enemy,enemies peace/war life/death
help,helps,protect/harm,harms,destroy allow,allowed,permit/ban,banned,forbid laugh,laughed,smiled/cry,cried,wept
grateful,thankful,proud/bitter,resentful,ashamed begin,began,beginning/end,ended,ending familiar/strange virtue/vice
prosperity/adversity deep/shallow huge,enormous/tiny
"""

LISTS = WordLists(
    telltale="""the and of to that is it you they this with have are not be because would when there their what can
    should but from were""",
    linking="""however therefore although though furthermore moreover additionally instead thus despite while whereas
    unless since example instance finally overall conclusion also another first second lastly similarly consequently
    result yet rather""",
    plain_linking="because so",
    vague="thing things stuff good bad lot alot get got like really just",
    first_person="i me my",
    second_person="you your",
    without_apostrophe=NO_APOSTROPHE,
    without_capital="i",
    abstract_endings="tion tions ment ness ity ence ance",
    adverb_endings="ly",
    negations="""no not never none nothing neither nor cannot without isn't aren't wasn't weren't don't doesn't didn't
    can't won't wouldn't couldn't shouldn't hasn't haven't isnt arent wasnt werent dont doesnt didnt cant wont wouldnt
    couldnt""",
    fillers="""a an the is are was were be been it its it's they they're their there there's that this these those
    because since will would do does did has have had think also just""",
    clause_openers="but while whereas because so although though however if when since which then rather instead",
    opposites=_OPPOSITES,
)
